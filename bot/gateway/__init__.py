"""The Discord front end. It turns interactions into commands, and replies into messages.

`serving` starts the bot in `client`. The bot reads each interaction with `interactions`, runs the
command, and sends the reply with `answering`, which has `render` build the message. A plain reply
becomes an embed. One with a question or a turn panel becomes a `Layout` of blocks.
"""
