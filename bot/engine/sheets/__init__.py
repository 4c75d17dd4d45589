"""What a channel stores: sheets, the board, questions, and work left half done."""
