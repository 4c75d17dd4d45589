"""A folder for each game. `bot.registry` finds them."""
