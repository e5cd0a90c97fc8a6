"""The small networks that the learned metrics rest on. They see real shapes only, and never a generator's."""
