import StayEngine
import StayMySQL
import StayPostgres
import StaySQLite

/// Every kind of database. The first that knows a location has it. PostgreSQL takes any URL, so that no password is
/// ever shown as part of a path: other servers go before it.
let engines: [any DatabaseEngine.Type] = [
    MySQLEngine.self,
    PostgresEngine.self,
    SQLiteEngine.self,
]
