import StayFormats
import StayModel
import StayRules
import StaySupport

/// One CSV file of an export, read a row at a time by column name.
final class ExportFile<Column: RawRepresentable<String> & CaseIterable & Hashable & BitwiseCopyable & Sendable> {
    /// A cell that holds something other than what its column should.
    struct Unreadable: Error {
        let column: Column
    }

    let path: String
    private let file: InputFile
    private let text: TextSource
    private let table: CSVReader
    /// By `number(of:)`.
    private let positions: [Int?]

    init(path: String) throws(ImportError) {
        let known = Dictionary(uniqueKeysWithValues: Column.allCases.map { (Folding.label($0.rawValue), $0) })
        self.path = path
        do {
            file = try InputFile(path: path)
            text = try TextSource(file, strictness: .utf8)
            table = try CSVReader(text) { known[Folding.label($0)] != nil }
        } catch {
            throw ImportError("\(path): \(error)")
        }
        let found = table.header.map { known[Folding.label($0)] }
        positions = Column.allCases.map { found.firstIndex(of: $0) }
    }

    /// Its place among the cases. To hash or compare it would spell out its name, for every cell.
    private func number(of column: Column) -> Int { withBytes(of: column) { Int($0[0]) } }

    var line: Int { table.line }

    var progress: (done: Int, total: Int) { (text.storedBytesRead, file.size) }

    func has(_ column: Column) -> Bool { positions[number(of: column)] != nil }

    func require(_ columns: [Column], toBe kind: String) throws(ImportError) {
        let missing = columns.filter { !has($0) }.map(\.rawValue)
        guard !missing.isEmpty else { return }
        throw ImportError("\(path) is not an Inside Airbnb \(kind) file: it lacks \(missing.joined(separator: ", "))")
    }

    func next() throws(ImportError) -> Bool {
        do {
            return try table.next()
        } catch {
            throw ImportError("\(path): \(error)")
        }
    }

    /// Whether the row has cells beyond the header's, or stops before the cell after `column`, which may then be cut.
    func isMisshapen(through column: Column) -> Bool {
        let width = table.header.count
        guard table.count <= width else { return (width..<table.count).contains { !table[$0].trimmed.isEmpty } }
        return table.count < min(width, (positions[number(of: column)] ?? 0) + 2)
    }

    // MARK: Cells of the current row. Each is nil where the cell is empty or the column is missing.

    subscript(column: Column) -> Bytes? {
        guard let position = positions[number(of: column)], case let cell = table[position].trimmed, !cell.isEmpty
        else {
            return nil
        }
        guard cell[0].lowercased == UInt8(ascii: "n") else { return cell }
        return cell.spells("n/a") || cell.spells("na") || cell.spells("nan") || cell.spells("null") ? nil : cell
    }

    func string(_ column: Column) -> String? { self[column]?.string }

    /// Without the ".0" that a pass through floating point adds.
    func id(_ column: Column) -> String? {
        string(column).map { $0.hasSuffix(".0") ? String($0.dropLast(2)) : $0 }
    }

    /// Exports write `$` for every currency, so the symbol says nothing.
    func amount(_ column: Column, in currency: Currency) throws(Unreadable) -> Money? {
        guard let cell = self[column] else { return nil }
        guard let text = NumberText(cell), text.unit != "%" else { throw Unreadable(column: column) }
        let number: DecimalNumber? =
            switch text.reading {
            case .certain(let number, _): number
            case .ambiguous(let separator, let decimal, let thousands):
                if separator == .comma, table.delimiter == UInt8(ascii: ",") {
                    thousands
                } else if currency.fractionDigits >= 3 {
                    separator == .point && table.delimiter == UInt8(ascii: ",") ? decimal : nil
                } else {
                    text.unit.isEmpty ? nil : thousands
                }
            }
        guard let money = number.flatMap(currency.money) else { throw Unreadable(column: column) }
        return money
    }

    /// A number too small to have thousands.
    func decimal(_ column: Column) throws(Unreadable) -> DecimalNumber? {
        guard let cell = self[column] else { return nil }
        guard let text = NumberText(cell), text.unit.isEmpty else { throw Unreadable(column: column) }
        switch text.reading {
        case .certain(let number, _), .ambiguous(_, let number, _): return number
        }
    }

    func count(_ column: Column, upTo limit: Int = Limits.maxCount) throws(Unreadable) -> Int? {
        guard let cell = self[column] else { return nil }
        var whole = DecimalNumber(cell)?.integer
        if whole == nil, let text = NumberText(cell), text.unit.isEmpty {
            switch text.reading {
            case .certain(let number, _), .ambiguous(_, _, let number): whole = number.integer
            }
        }
        guard let whole, whole >= 0, whole <= limit else { throw Unreadable(column: column) }
        return Int(whole)
    }

    /// A minimum or maximum stay, where 0 is none.
    func nights(_ column: Column) throws(Unreadable) -> Int? {
        try count(column, upTo: .max).flatMap { $0 == 0 ? nil : min($0, Limits.maxCount) }
    }

    func flag(_ column: Column) throws(Unreadable) -> Bool {
        guard let cell = self[column] else { throw Unreadable(column: column) }
        if cell.spells("t") || cell.spells("true") || cell.spells("1") || cell.spells("y") || cell.spells("yes") {
            return true
        }
        if cell.spells("f") || cell.spells("false") || cell.spells("0") || cell.spells("n") || cell.spells("no") {
            return false
        }
        throw Unreadable(column: column)
    }
}
