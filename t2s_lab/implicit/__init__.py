"""Liu et al.'s implicit model. Networks and losses only: nothing here knows of files, training or widgets."""
