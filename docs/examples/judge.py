import sqlite3

db = sqlite3.connect(":memory:")
db.enable_load_extension(True)
db.load_extension("./tttext")
print(db.execute("SELECT ttt_status(?)", ["XXXOO...."]).fetchone()[0])
