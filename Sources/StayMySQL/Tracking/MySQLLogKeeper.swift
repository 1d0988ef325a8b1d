import StayCatalog
import StaySystem
import StayTracking

/// Changes the change log of a MySQL or MariaDB database, one statement and one table at a time.
///
/// Between any two the application's writes succeed. The plan comes last, so servers trust no log that is half there.
struct MySQLLogKeeper: LogKeeper {
    private typealias Objects = MySQLLogObjects

    let database: MySQLDatabase

    private var connection: MySQLConnection { database.connection }

    func install(choosing choose: (any ChangeLog) throws -> [TrackedTable]) throws {
        let log = MySQLChangeLog(database: database)
        let present = try MySQLObjects(from: Objects.selectObjects, in: database)
        log.knownObjects = present
        let tables = try SteadyLoad.begin(in: database) { (try choose(log), nil) }.result
        database.endReading()
        let wanted = try tables.map(log.triggers)
        let (schema, all) = (try database.schema(), wanted.flatMap(\.all))
        let missing = all.filter { present.triggers[$0.name].map { [$0.table, $0.body] } != [$0.table, $0.body] }
        let isSound =
            schema.tables[Objects.entries]?.columns.map(\.name) == Objects.entryColumns
            && schema.tables[Objects.entries]?.hasSnapshots == true
        do {
            if !isSound { try alter("DROP TABLE IF EXISTS \(Objects.entries)") }
            if !isSound { try alter(Objects.createEntries) }
            if (try? log.presentObjects()) == nil {
                try alter("CREATE OR REPLACE VIEW \(Objects.view) AS \(Objects.selectObjects)")
            }
            if present.procedure == nil { try alter("DROP PROCEDURE IF EXISTS \(Objects.procedure)") }
            if present.procedure == nil { try alter(Objects.createProcedure) }
            for name in present.triggers.keys
            where !all.contains(where: { $0.name == name }) || missing.contains(where: { $0.name == name }) {
                try alter("DROP TRIGGER \(SQL.identifier(name))")
            }
            for trigger in missing { try alter(trigger.statement) }
            for table in tables { try addIndex(to: table, in: schema) }
        } catch let error as MySQLError where error.isAboutTheBinaryLog || error.isAboutPrivilege {
            if schema.tables[Objects.plan] == nil { try? uninstall() }
            throw TrackingError(
                "\(error.isAboutTheBinaryLog ? Self.binaryLogAdvice : "\(error); \(Self.privilegeAdvice)") \(Self.meanwhile)"
            )
        }
        let planned = try log.planned()?.map { "\($0.table) \($0.seal ?? "")" }
        guard
            !isSound || present.procedure == nil || !missing.isEmpty
                || planned.map(Set.init) != Set(zip(tables, wanted).map { "\($0) \($1.seal)" })
        else { return }
        try writePlan(Array(zip(tables, wanted.map(\.seal))), log: log)
    }

    func uninstall() throws {
        // A newer format may have parts that are unknown here.
        _ = try MySQLChangeLog(database: database).planned()
        try alter("DROP TABLE IF EXISTS \(Objects.plan)")
        for name in try MySQLObjects(from: Objects.selectObjects, in: database).triggers.keys {
            try alter("DROP TRIGGER \(SQL.identifier(name))")
        }
        try alter("DROP PROCEDURE IF EXISTS \(Objects.procedure)")
        try alter("DROP VIEW IF EXISTS \(Objects.view)")
        try alter("DROP TABLE IF EXISTS \(Objects.entries)")
        for index in try database.rows(
            "SELECT DISTINCT table_name \(Self.indexes) AND index_name = '\(Self.indexName)'")
        {
            // A foreign key may have come to need it.
            try? alter("DROP INDEX \(Self.indexName) ON \(SQL.identifier(index[0] ?? ""))")
        }
    }

    /// Names each entry, so that it locks no range that a writer needs. The newest stays, as a reader's mark.
    func prune(olderThan seconds: Int) throws -> Int {
        guard try MySQLChangeLog(database: database).planned() != nil else { throw TrackingError.noLog }
        let newestOld = try database.rows(
            """
            SELECT MAX(sequence) FROM \(Objects.entries)
            WHERE UNIX_TIMESTAMP(changed_at) <= UNIX_TIMESTAMP(NOW(6)) - \(seconds) AND sequence < (SELECT MAX(sequence) FROM \(Objects.entries))
            """)[0][0]
        var total = 0
        while let newestOld,
            case let batch = try database.rows(
                "SELECT sequence FROM \(Objects.entries) WHERE sequence <= \(newestOld) ORDER BY 1 LIMIT 2000"
            ).compactMap(\.[0]),
            let last = batch.last
        {
            try connection.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
            try connection.execute("START TRANSACTION")
            let count = try connection.execute(
                "DELETE FROM \(Objects.entries) WHERE sequence IN (\(batch.joined(separator: ",")))")
            try connection.execute(
                "UPDATE \(Objects.plan) SET pruned_through = GREATEST(pruned_through, \(last)), pruned_count = pruned_count + \(count)"
            )
            try connection.execute("COMMIT")
            total += count
        }
        return total
    }

    func cautions() throws -> [String] {
        let account = try database.rows("SELECT CURRENT_USER()")[0][0] ?? ""
        return [
            """
            The triggers run as \(printable(account)): before you drop that account, run track --remove.
            Have your migration tool exclude all that is named stayedge_*: without the log, every edit is a full load.
            """
        ]
    }

    private func writePlan(_ tables: [(TrackedTable, seal: String)], log: MySQLChangeLog) throws {
        try alter(Objects.createPlan)
        try connection.execute("START TRANSACTION")
        let pruned = try log.pruned()
        try connection.execute("DELETE FROM \(Objects.plan)")
        for (table, seal) in tables {
            let texts = [table.name, table.idColumn, table.roomColumn, seal].map {
                $0.map(MySQLConnection.literal) ?? "NULL"
            }
            try connection.execute(
                "INSERT INTO \(Objects.plan) VALUES (\(Objects.format), \(texts.joined(separator: ", ")), \(pruned.through), \(pruned.count))"
            )
        }
        // Edits may have gone unlogged until now.
        try connection.execute("INSERT INTO \(Objects.entries) (table_name) VALUES ('')")
        try connection.execute("COMMIT")
    }

    private static let indexName = "stayedge_listing"
    private static let indexes = "FROM information_schema.statistics WHERE table_schema = DATABASE()"

    private func addIndex(to table: TrackedTable, in schema: MySQLSchema) throws {
        guard let column = schema.tables[table.name]?.columns.first(where: { $0.name == table.idColumn }) else {
            return
        }
        let leading = try database.rows(
            "SELECT column_name, index_name \(Self.indexes) AND table_name = \(MySQLConnection.literal(table.name)) AND seq_in_index = 1 AND index_type = 'BTREE'"
        )
        guard !leading.contains(where: { $0[0] == column.name }) else { return }
        let length = column.type.split { !$0.isNumber }.first.flatMap { Int($0) } ?? 0
        let isLong =
            column.type.hasSuffix("text") || column.type.hasSuffix("blob")
            || (column.type.hasPrefix("var") && length > 190)
        let replacing = leading.contains { $0[1] == Self.indexName } ? "DROP INDEX \(Self.indexName), " : ""
        try alter(
            "ALTER TABLE \(SQL.identifier(table.name)) \(replacing)ADD INDEX \(Self.indexName) (\(SQL.identifier(column.name))\(isLong ? "(64)" : "")), LOCK = NONE",
            isQuick: false)
    }

    /// Writers queue behind a statement that waits for a table, so it tries again instead. MariaDB can refuse to wait
    /// at all, but a second is MySQL's least, and is needed too where transactions never pause.
    private func alter(_ statement: String, isQuick: Bool = true) throws {
        let start = ContinuousClock.now
        while true {
            let waits = !isQuick || !connection.isMariaDB || start.duration(to: .now) > .seconds(20)
            try connection.execute("SET SESSION lock_wait_timeout = \(waits ? 1 : 0)")
            defer { _ = try? connection.execute("SET SESSION lock_wait_timeout = 1") }
            do {
                try connection.execute(statement)
                return
            } catch {
                guard error.isAboutALock else { throw error }
                guard start.duration(to: .now) < .seconds(60) else {
                    throw TrackingError("another session has kept a table in use for a minute; run it again")
                }
                pause(for: waits ? .seconds(1) : .milliseconds(10))
            }
        }
    }

    private static let binaryLogAdvice = """
        while its binary log is on, the server lets only an administrator create triggers (error 1419). Ask for \
        SET GLOBAL log_bin_trust_function_creators = 1, or have an account with SUPER run track.
        """
    private static let privilegeAdvice =
        "track needs CREATE, CREATE VIEW, CREATE ROUTINE, TRIGGER, ALTER, INDEX, INSERT, UPDATE, DELETE and DROP."
    private static let meanwhile = "Until then servers follow it untracked, which needs only SELECT."
}
