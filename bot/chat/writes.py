from bot.store.database import Database

WatchedDatabase = Database
