import StayCatalog
import StayTracking

/// The tables, the view and the procedure that `track` adds.
enum MySQLLogObjects {
    static let format = 1
    static let entries = ChangeLogTable.entries
    static let plan = ChangeLogTable.plan
    /// Shows the triggers and the cascades, which an account that may only SELECT is not told of itself.
    static let view = "stayedge_objects"

    /// Every trigger writes through it. If two named the log themselves, MariaDB 10.11 would refuse their entries
    /// under LOCK TABLES, with error 1442.
    static let procedure = "stayedge_log"
    static let procedureBody =
        "INSERT INTO \(entries) (table_name, listing_id, growth) VALUES (edited, listing, rows_added)"
    static let createProcedure = """
        CREATE PROCEDURE \(procedure) (
            edited varchar(64) CHARACTER SET utf8mb4, listing varchar(512) CHARACTER SET utf8mb4, rows_added tinyint)
        MODIFIES SQL DATA \(procedureBody)
        """

    static let entryColumns = ["sequence", "table_name", "listing_id", "growth", "changed_at"]

    /// `growth` is the rows that the edit added to its listing, and `changed_at` is the same for all of one statement.
    static let createEntries = """
        CREATE TABLE IF NOT EXISTS \(entries) (
            sequence bigint AUTO_INCREMENT PRIMARY KEY, table_name varchar(64) NOT NULL, listing_id varchar(512),
            growth tinyint NOT NULL DEFAULT 0, changed_at timestamp(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6))
        ENGINE = InnoDB COLLATE = utf8mb4_bin
        """

    /// Every row has the same `pruned_through` and `pruned_count`. `seal` is a hash of the table's triggers.
    static let createPlan = """
        CREATE TABLE IF NOT EXISTS \(plan) (
            format int NOT NULL, table_name varchar(64) PRIMARY KEY, id_column varchar(64), room_column varchar(64),
            seal varchar(32) NOT NULL, pruned_through bigint NOT NULL, pruned_count bigint NOT NULL)
        ENGINE = InnoDB COLLATE = utf8mb4_bin
        """

    static let selectObjects: String = {
        func texts(_ columns: [String]) -> String {
            zip(
                columns,
                ["kind", "name", "own_table", "own_part", "other_table", "other_part", "on_delete", "on_update"]
            )
            .map { "CAST(\($0) AS BINARY) AS \($1)" }.joined(separator: ", ")
        }
        let trigger = [
            "'trigger'", "trigger_name", "event_object_table", "action_statement", "''", "created", "''", "''",
        ]
        let routine = ["'procedure'", "routine_name", "''", "routine_definition", "''", "created", "''", "''"]
        let key = [
            "IF(unique_constraint_schema = DATABASE(), 'key', 'outside')", "k.constraint_name", "k.table_name",
            "column_name",
            "k.referenced_table_name", "referenced_column_name", "delete_rule", "update_rule",
        ]
        return """
            SELECT \(texts(trigger)) FROM information_schema.triggers
            WHERE trigger_schema = DATABASE() AND trigger_name LIKE 'stayedge%'
            UNION ALL SELECT \(texts(routine)) FROM information_schema.routines
            WHERE routine_schema = DATABASE() AND routine_name = '\(procedure)'
            UNION ALL SELECT \(texts(key))
            FROM information_schema.referential_constraints AS r JOIN information_schema.key_column_usage AS k
                ON k.constraint_name = r.constraint_name AND k.table_name = r.table_name
            WHERE r.constraint_schema = DATABASE() AND k.table_schema = DATABASE() AND k.referenced_table_name IS NOT NULL
            """
    }()
}

/// The triggers that are there, and the foreign keys that change rows without firing any.
struct MySQLObjects: Equatable {
    struct Trigger: Equatable {
        let table, body, made: String
    }

    struct Cascade: Equatable {
        let table, parent: String
        let columns: [Link]
        let onDelete, onUpdate: String
        let isParentOutside: Bool
    }

    struct Link: Equatable {
        let own, parents: String
    }

    private(set) var triggers: [String: Trigger] = [:]
    /// When it was made, if it is there and as it should be.
    private(set) var procedure: String?
    private(set) var cascades: [Cascade] = []

    /// - Parameter source: The view, or its SELECT.
    init(from source: String, in database: MySQLDatabase) throws {
        let rows = try database.rows(source).map { $0.map { $0 ?? "" } }.sorted { $0.lexicographicallyPrecedes($1) }
        for row in rows where row[0] == "trigger" {
            triggers[row[1]] = Trigger(table: row[2], body: row[3], made: row[5])
        }
        procedure = rows.first { $0[0] == "procedure" && $0[3] == MySQLLogObjects.procedureBody }?[5]
        let keys = Dictionary(grouping: rows.filter { ["key", "outside"].contains($0[0]) }) { "\($0[2]) \($0[1])" }
        cascades = keys.sorted { $0.key < $1.key }.map { _, parts in
            Cascade(
                table: parts[0][2], parent: parts[0][4], columns: parts.map { Link(own: $0[3], parents: $0[5]) },
                onDelete: parts[0][6], onUpdate: parts[0][7], isParentOutside: parts[0][0] == "outside")
        }.filter { [$0.onDelete, $0.onUpdate].contains(where: ["CASCADE", "SET NULL"].contains) }
    }
}
