"""The subcommands of `t2s-lab`. Each imports what it needs when it runs, so that `--help` is instant."""
