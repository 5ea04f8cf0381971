"""Pictures to choose from, with their words: our own drawings, and Microsoft's Fluent Emoji behind them."""
