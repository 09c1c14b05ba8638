# The REST channel, at /webhooks/rest/webhook.
rest:
