"""Using trained networks: sampling, decoding, encoding and editing."""
