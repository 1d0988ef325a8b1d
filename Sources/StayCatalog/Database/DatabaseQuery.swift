import StayFormats

/// Where one kind of row comes from: a table, a view or a SELECT, with the tables that are joined to it.
package struct DatabaseQuery {
    /// What puts the rows in the source's order.
    enum Order: Equatable {
        /// SQLite's rowid, which `sql` adds as a last column.
        case rowNumber(String)
        /// The order in which the rows come: that of a SQLite view, or of a SELECT with ORDER BY.
        case given
        /// A SQL expression. PostgreSQL's own order changes with every UPDATE, so it may play no part in an answer.
        case sorted(String)
    }

    /// The table or view, unless it is a SELECT.
    package let table: String?
    /// Gives the rows with no filter.
    package let select: String
    package let columns: [DatabaseColumn]
    /// What a mapping calls each of `columns`.
    let paths: [String]
    /// The column that holds a listing's id.
    package private(set) var idColumn: DatabaseColumn?
    /// Set where rows have columns for both a hotel and a room type.
    package internal(set) var strays: StrayRows?
    /// For messages.
    package let name: String
    let order: Order
    let joins: JoinTree
    private let projection: String
    /// As `select`, but without the rows that lead to no listing, which lets an engine start from the listing's end.
    private let narrowSelect: String

    /// - Parameter wanted: The joined columns to give, or nil for all.
    init(_ part: Mapping.Part, reading wanted: Set<String>?, in tables: DatabaseTables) throws {
        let (database, text) = (tables.database, part.table ?? "")
        table = tables.names.contains(text) ? text : nil
        name = tables.title(of: part)
        let link = part.paths(of: part.kind == .listings ? "id" : "listingId").first
        joins = JoinTree(part, link: link, relation: tables.relation)
        let number = try table.flatMap(database.rowNumber)
        let joined = try part.joins.flatMap { join in try tables.columns(of: join.table).map { "\(join.alias).\($0)" } }
            .filter { wanted?.contains($0) != false }
        let extra = joined.enumerated().map { [joins] in "\(joins.expression(for: $1)) AS stayedge_\($0)" }
        let results = (["own.*"] + extra + (number.map { ["own.\($0) AS stayedge_row"] } ?? [])).joined(separator: ", ")
        let isPlain = part.joins.isEmpty
        let isOrdered =
            table == nil && isPlain && text.lowercased().split(whereSeparator: \.isWhitespace).holds(["order", "by"])
        let given = DatabaseTables.trimmed(text)
        select =
            isPlain
            ? table.map { "SELECT * FROM \(SQL.identifier($0))" }
                ?? (isOrdered ? database.keepingOrder(of: given) : given)
            : "SELECT \(results) FROM \(joins.clause(isNarrow: false))"
        narrowSelect = isPlain ? select : "SELECT \(results) FROM \(joins.clause(isNarrow: true))"
        // As a subquery it cannot be anything but one SELECT.
        do {
            columns = try database.columns(
                of: isPlain && table != nil ? select : "SELECT * FROM (\(select)\n) AS source"
            ).dropLast(!isPlain && number != nil ? 1 : 0)
        } catch  where table == nil {
            throw FormatError("\(name): \(error)")
        }
        paths = columns.dropLast(joined.count).map(\.name) + joined
        projection = isPlain ? "*" : columns.map { SQL.identifier($0.name) }.joined(separator: ", ")
        let unnumbered = isOrdered ? nil : database.order(ofUnorderedRowsWith: columns)
        order = number.map { .rowNumber(isPlain ? $0 : "stayedge_row") } ?? unnumbered.map(Order.sorted) ?? .given
        idColumn = column(at: link)
    }

    func column(at path: String?) -> DatabaseColumn? { path.flatMap(paths.firstIndex).map { columns[$0] } }

    /// The rows, as they are written after FROM.
    var relation: String { joins.isEmpty ? table.map(SQL.identifier) ?? "(\(select)\n)" : "(\(select)\n)" }

    /// The tables that it names itself, rather than through a view.
    package var tables: [String] { [table].compactMap(\.self) + joins.tables }

    /// For each table that is joined here, and for its own, the column that leads to a listing. Nil where none does.
    package var loggedColumns: [(table: String?, column: String?)] { joins.loggedColumns(ownTable: table) }

    var hasRowNumbers: Bool {
        if case .rowNumber = order { true } else { false }
    }

    func sql(where condition: String? = nil, limit: Int? = nil) -> String {
        var (results, condition) = (projection, condition)
        var sortKey = String?.none
        switch order {
        case .rowNumber(let number):
            results = "\(projection), \(number)"
            // The plus keeps SQLite from scanning in rowid order when the condition has an index.
            sortKey = condition == nil || joins.isEmpty ? number : "+\(number)"
            // It is quicker to sort the rows' numbers than the rows.
            if joins.isEmpty {
                condition = condition.map { "\(number) IN (SELECT \(number) FROM \(relation) AS source WHERE \($0))" }
            }
        case .sorted(let expression): sortKey = expression
        case .given: break
        }
        let clauses = [condition.map { "WHERE \($0)" }, sortKey.map { "ORDER BY \($0)" }, limit.map { "LIMIT \($0)" }]
        return
            "SELECT \(results) FROM \(condition == nil || joins.isEmpty ? relation : "(\(narrowSelect)\n)") AS source "
            + clauses.compactMap(\.self).joined(separator: " ")
    }
}
