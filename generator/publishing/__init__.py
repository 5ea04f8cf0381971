"""What an office passes on: editions, exports, translations and web pages."""
