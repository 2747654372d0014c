"""The archive: what the bot has learnt, as sorted JSON Lines."""
