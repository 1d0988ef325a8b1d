import StayFormats
import StayModel

/// Rows of a file or a table, which can be read more than once.
protocol RecordSource {
    /// The file or table, for messages.
    var name: String { get }
    var traits: SourceTraits { get }

    func read(_ selection: RowSelection, _ visit: (Row) throws -> Void) throws
}

struct SourceTraits {
    /// CSV and databases, as against JSON: every row has every column, and other fields are private by default.
    var isTabular = false
    /// Every cell is text, whatever it stands for.
    var isUntyped = false
    var leansToDecimalComma = false
}

enum RowSelection {
    case all
    case first(Int)
    /// At least the rows of these listings. A source that cannot search gives every row.
    case ids(Set<ListingID>, spellings: [String])

    private struct Enough: Error {}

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
