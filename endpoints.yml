action_endpoint:
  url: http://127.0.0.1:5055/webhook

tracker_store:
  type: SQL
  dialect: sqlite
  db: conversations.db
