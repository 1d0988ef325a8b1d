import StayFormats
import StayModel

/// Rows of a file or a table, which can be read more than once.
protocol RecordSource {
    /// The file or table, for messages.
    var name: String { get }
    var traits: SourceTraits { get }
    /// The paths that every row has.
    var columns: [String] { get }

    func read(_ selection: RowSelection, _ visit: (Row) throws -> Void) throws
}

extension RecordSource {
    var columns: [String] { [] }

    /// - Parameter isNamed: Whether an error is to name this table or file, as it must unless it is the listings' own.
    func read(_ selection: RowSelection, isNamed: Bool, _ visit: (Row) throws -> Void) throws {
        do { try read(selection, visit) } catch  where isNamed { throw FormatError("\(name): \(error)") }
    }
}

struct SourceTraits {
    /// For people, such as "JSON Lines" or "SQLite, table hotels".
    var format: String
    var lineFormat: CatalogReport.LineFormat?
    /// CSV and databases, as against JSON: every row has every column, and a null is no value.
    var isTabular = false
    /// Every cell is text, whatever it stands for.
    var isUntyped = false
    var leansToDecimalComma = false
    /// Every row has the same members in the same order, and names each by the very same bytes.
    var hasFixedColumns = false
}

enum RowSelection {
    case all
    case first(Int)
    /// At least the rows of these listings. A source that cannot search gives every row.
    case ids(Set<ListingID>, spellings: [String])

    private struct Enough: Error {}

    var isAll: Bool { if case .all = self { true } else { false } }

    /// Runs a reading of a file, which ends early when it calls `stopIfEnough`.
    func limiting(_ reading: () throws -> Void) throws {
        do { try reading() } catch is Enough {}
    }

    func stopIfEnough(after rowCount: Int) throws {
        if case .first(let count) = self, rowCount >= count { throw Enough() }
    }
}

struct Row {
    /// From 1.
    var number: Int
    var line: Int?
    /// See `Listing.position`.
    var position: Int
    /// An object, which lasts until the next row.
    var record: Result<Value, ValueFault>

    func checkNumber(limit: Int) throws(FormatError) {
        guard number <= limit else { throw FormatError("it is past the limit of \(limit) rows") }
    }

    func problem(_ fault: FieldFault, source: String? = nil, id: ListingID?, outcome: CatalogProblem.Outcome)
        -> CatalogProblem
    {
        CatalogProblem(
            source: source, row: number, line: line, id: id, field: fault.field, detail: fault.detail, outcome: outcome)
    }
}
