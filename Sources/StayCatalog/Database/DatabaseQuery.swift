import SQLite
import StayFormats

/// Where one kind of row comes from: a table, a view or a SELECT.
package struct DatabaseQuery {
    /// The table or view, if the rows are all of one.
    package let table: String?
    /// Gives the rows with no filter.
    package let select: String
    package let columns: [DatabaseColumn]
    /// The column that holds a listing's id.
    package internal(set) var idColumn: DatabaseColumn?
    /// For messages.
    let name: String
    private let rowNumber: String?
    /// The columns asked for, as SQL.
    private let projection: String

    init(_ database: any Database, table: String, columns wanted: [String]? = nil) throws {
        (self.table, name) = (table, "table \(printable(table))")
        projection = wanted?.map(SQL.identifier).joined(separator: ", ") ?? "*"
        select = "SELECT \(projection) FROM \(SQL.identifier(table))"
        columns = try database.columns(of: select)
        rowNumber = try database.rowNumber(of: table)
    }

    init(_ database: any Database, select text: String, name: String) throws {
        select = String(text.reversed().drop { $0.isWhitespace || $0 == ";" }.reversed())
        (table, self.name, rowNumber, projection) = (nil, name, nil, "*")
        // As a subquery it cannot be anything but one SELECT.
        do { columns = try database.columns(of: "SELECT * FROM (\(select)\n) AS source") } catch {
            throw FormatError("\(name): \(error)")
        }
    }

    /// The column with the first of these `FieldName` keys that any has.
    func column(named keys: [String]) -> String? {
        keys.lazy.compactMap { key in columns.first { FieldName.key($0.name) == key }?.name }.first
    }

    /// Whether `sql` adds a last column, which is each row's position.
    var hasRowNumbers: Bool { rowNumber != nil }

    /// - Parameter order: A column to order by where the table has no order of its own.
    func sql(where condition: String?, limit: Int?, order: String?) -> String {
        let origin = table.map(SQL.identifier) ?? "(\(select)\n) AS source"
        // The plus keeps SQLite from scanning in rowid order when the condition has an index.
        let order = rowNumber.map { condition == nil ? $0 : "+\($0)" } ?? order.map(SQL.identifier)
        let clauses = [condition.map { "WHERE \($0)" }, order.map { "ORDER BY \($0)" }, limit.map { "LIMIT \($0)" }]
        return "SELECT \(projection)\(rowNumber.map { ", \($0)" } ?? "") FROM \(origin) "
            + clauses.compactMap(\.self).joined(separator: " ")
    }
}
