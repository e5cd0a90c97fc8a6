"""The studio: type a sentence, pin its shape, and edit the shape by editing the sentence. Start reading at `app`."""
