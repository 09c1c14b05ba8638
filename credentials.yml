# The web page, at /webhooks/web/.
rasa_cqg.bot.web.channel.WebChannel:

# The REST channel, at /webhooks/rest/webhook. Unlike `rest:`, it keeps out of the page's conversations.
rasa_cqg.bot.web.rest.RestChannel:
