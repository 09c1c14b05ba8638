# For several servers that share their conversations. Copy it over the bot's own endpoints.yml.

# Each Rasa server has an action server on its own machine.
action_endpoint:
  url: http://127.0.0.1:5055/webhook

tracker_store:
  type: SQL
  dialect: postgresql
  url: ${RASA_CQG_DB_HOST}
  db: cqg
  username: cqg
  password: ${RASA_CQG_DB_PASSWORD}
  # Without these, a database whose machine has gone is waited on for many minutes.
  query:
    connect_timeout: "5"
    tcp_user_timeout: "10000"
    keepalives_idle: "10"

lock_store:
  type: rasa_cqg.bot.serving.locks.RedisLeases
  url: ${RASA_CQG_REDIS_URL}
