import StayFormats

/// A table in a file: the whole of a CSV file, or one sheet of a workbook.
protocol TableFile {
    /// For messages.
    var name: String { get }

    func read(_ body: (any TableReader) throws -> Void) throws
}

struct DelimitedFile: TableFile {
    let text: TextFile
    let kind: (String) -> ColumnKind

    var name: String { text.name }

    func read(_ body: (any TableReader) throws -> Void) throws {
        try text.read { try body(CSVReader($0) { kind($0) != .unknown }) }
    }
}

struct SheetFile: TableFile {
    let file: TextFile
    let workbook: Workbook
    let sheet: Workbook.Sheet
    let kind: (String) -> ColumnKind

    var name: String { "\(file.name), sheet \(quoted(sheet.name))" }

    func read(_ body: (any TableReader) throws -> Void) throws {
        try file.checkingUnchanged { try body(SheetReader(sheet, of: workbook, kind: kind)) }
    }
}

extension ColumnKind {
    /// No known name is so long, and folding a cell of a megabyte to find that out would be slow.
    private static let longestName = 200

    static func inListings(_ names: FieldNames) -> (String) -> ColumnKind {
        { name in
            guard name.utf8.count < longestName else { return .unknown }
            return names.meaning(ofPath: name).roles.first?.columnKind ?? .unknown
        }
    }

    static func inCalendar(_ name: String) -> ColumnKind {
        guard name.utf8.count < longestName else { return .unknown }
        return switch CalendarField.meaning(of: name)?.field {
        case nil: .unknown
        case .listingID: .label
        case .start, .end, .date: .date
        default: .quantity
        }
    }
}
