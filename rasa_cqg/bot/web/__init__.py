"""The channels: the web page, and a REST channel that keeps out of the page's conversations."""
