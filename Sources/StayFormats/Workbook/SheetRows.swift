import StaySystem

/// A row of a sheet that has something in it.
struct SheetRow {
    struct Cell {
        enum Kind {
            case text, number, error
            /// A formula that was saved without its result.
            case uncalculated
            /// A formula whose result is 0 in a workbook that no spreadsheet program has saved.
            case doubtfulZero
        }

        /// From 0.
        var column = 0
        var kind = Kind.text
        var style = 0
        var content: [UInt8] = []
    }

    /// From 1.
    var number = 0
    var isHidden = false
    /// From left to right, without the empty ones.
    var cells: [Cell] = []

    /// Such as `AB12`.
    func reference(to cell: Cell) -> String {
        let places = sequence(first: cell.column) { $0 < 26 ? nil : $0 / 26 - 1 }
        return String(decoding: places.reversed().map { UInt8(65 + $0 % 26) }, as: UTF8.self) + String(number)
    }
}

/// Turns the XML of a sheet into rows.
final class SheetRows: XMLHandler {
    /// Excel's own limits.
    private static let mostRows = 1 << 20
    private static let mostColumns = 1 << 14

    /// The rows that are complete, for the reader to take.
    var finished: [SheetRow] = []
    private(set) var isPastLastRow = false
    private let workbook: Workbook
    private var row = SheetRow()
    private var cell = SheetRow.Cell()
    private var nextColumn = 0
    private var type = ""
    private var inline = RichText()
    private var isInValue = false
    private var hasValue = false
    private var hasFormula = false

    init(_ workbook: Workbook) { self.workbook = workbook }

    func start(_ name: Bytes, _ attributes: XMLAttributes) throws(FormatError) {
        guard !isPastLastRow else { return }
        if name.is("c") {
            try startCell(attributes)
        } else if name.is("v") {
            isInValue = true
            hasValue = true
        } else if name.is("row") {
            let number = attributes["r"].map { $0.smallNumber ?? 0 } ?? row.number + 1
            guard number > row.number else { throw fault("the next row is out of order") }
            guard number <= Self.mostRows else { throw FormatError("it is past the limit of \(Self.mostRows) rows") }
            row = SheetRow(number: number, isHidden: attributes["hidden"]?.isTrue == true)
            nextColumn = 0
        } else if name.is("f") {
            hasFormula = true
        } else {
            inline.start(name)
        }
    }

    func text(_ piece: Bytes) {
        if isInValue { cell.content += piece.array } else { inline.add(piece) }
    }

    func end(_ name: Bytes) throws(FormatError) {
        guard !isPastLastRow else { return }
        isInValue = false
        inline.end(name)
        if name.is("c") {
            try endCell()
        } else if name.is("row") {
            if !row.cells.isEmpty { finished.append(row) }
            row.cells = []
        } else if name.is("sheetData") {
            isPastLastRow = true
        }
    }

    private func startCell(_ attributes: XMLAttributes) throws(FormatError) {
        let column = attributes["r"].map(Self.column) ?? nextColumn
        guard column >= nextColumn else { throw fault("its cells are out of order") }
        guard column < Self.mostColumns else { throw tooWide }
        nextColumn = column + 1
        cell = SheetRow.Cell(column: column, style: attributes["s"]?.smallNumber ?? 0)
        type = attributes["t"]?.string ?? "n"
        hasValue = false
        hasFormula = false
    }

    private func endCell() throws(FormatError) {
        let inlineText = inline.take()
        switch type {
        case _ where hasFormula && cell.content.isEmpty && inlineText.isEmpty && !(hasValue && type == "str"):
            cell.kind = .uncalculated
            cell.content = Array("(a formula with no saved result)".utf8)
        case "inlineStr" where !hasValue: cell.content = inlineText
        case _ where cell.content.isEmpty: break
        case "n":
            cell.kind = hasFormula && workbook.awaitsCalculation && cell.content == [0x30] ? .doubtfulZero : .number
        case "s":
            guard let index = cell.content.withBytes(\.trimmed.smallNumber), index < workbook.strings.count else {
                throw fault("a cell refers to a text that is missing")
            }
            cell.content = workbook.strings[index]
        case "b": cell.content = Array((cell.content.withBytes(\.trimmed.isTrue) ? "TRUE" : "FALSE").utf8)
        case "e": cell.kind = .error
        case "str", "inlineStr", "d": cell.content = RichText.unescaped(cell.content)
        default: throw fault("a cell is of an unknown type")
        }
        guard !cell.content.isEmpty else { return }
        guard cell.column < FormatLimits.columns else { throw tooWide }
        row.cells.append(cell)
        cell = SheetRow.Cell()
    }

    private var tooWide: FormatError { fault("the row is past the limit of \(FormatLimits.columns) fields") }

    private func fault(_ cause: String) -> FormatError { FormatError(cause, line: row.number) }

    /// The column of a reference such as `AB12`; negative if it has none.
    private static func column(of reference: Bytes) -> Int {
        var number = 0
        var index = 0
        while index < min(4, reference.count), reference[index].isLetter {
            number = number * 26 + Int(reference[index].lowercased - 0x60)
            index += 1
        }
        return number - 1
    }
}
