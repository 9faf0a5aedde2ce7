"""The same results in less time and memory (chapter 14). Nothing here changes the method."""
