import StaySystem

/// Reads a sheet a row at a time, as the text that it would have in CSV.
package final class SheetReader: TableReader {
    package private(set) var header: [String] = []
    package private(set) var line = 0
    package private(set) var doubts: [TableDoubt] = []

    private let workbook: Workbook
    private let rows: SheetRows
    private let xml: XMLReader
    private let cellText: CellText
    /// Rows that have been parsed, the next one last.
    private var waiting: [SheetRow] = []
    private var kinds: [ColumnKind] = []
    private var fields: [Bytes] = []
    private let arena = ByteArena()
    /// The size of the rows so far as CSV. Shared texts and empty cells can make it far more than that of the XML.
    private(set) var expandedCount = 0

    /// Finds the header, which is the early row with the most names whose `kind` is known. An empty sheet has none.
    package init(_ sheet: Workbook.Sheet, of workbook: Workbook, kind: (String) -> ColumnKind) throws(FormatError) {
        self.workbook = workbook
        rows = SheetRows(workbook)
        xml = try XMLReader(workbook.archive.open(sheet.path), record: "row", handler: rows)
        cellText = CellText(countsFrom1904: workbook.countsFrom1904)

        var early: [SheetRow] = []
        var best = (known: 0, isTable: -1)
        var headerIndex = -1
        while early.count < CSVLayout.rowsSearched, best.known < CSVLayout.convincing, let row = try nextRow() {
            early.append(row)
            try load(row, width: (row.cells.last?.column ?? 0) + 1)
            let cells = fields.map(\.trimmed.string)
            let names = cells.filter { !$0.isEmpty }
            let score = (Set(names).count { kind($0) != .unknown }, names.count > 1 ? 1 : 0)
            guard !names.isEmpty, score > best else { continue }
            best = score
            header = cells
            headerIndex = early.count - 1
        }
        waiting += early.dropFirst(headerIndex + 1).reversed()
        kinds = header.map(kind)
    }

    /// Every row is as wide as the header. Cells beyond it have no name, and are left out.
    package var count: Int { header.count }

    package var isTerminated: Bool { true }

    package subscript(column: Int) -> Bytes { column < fields.count ? fields[column] : .empty }

    package func next() throws(FormatError) -> Bool {
        while let row = try nextRow() {
            try load(row, width: header.count)
            if fields.contains(where: { !$0.trimmed.isEmpty }) { return true }
        }
        return false
    }

    private func nextRow() throws(FormatError) -> SheetRow? {
        while waiting.isEmpty {
            if rows.isPastLastRow {
                try xml.skipRest()
                return nil
            }
            guard try xml.advance() else { throw FormatError("its XML has no table of cells") }
            waiting = rows.finished.reversed()
            rows.finished = []
        }
        return waiting.popLast()
    }

    private func load(_ row: SheetRow, width: Int) throws(FormatError) {
        line = row.number
        doubts = row.isHidden ? [TableDoubt(kind: .hiddenRow, place: "row \(line)")] : []
        arena.reset()
        fields = Array(repeating: .empty, count: width)
        var size = width
        for cell in row.cells where cell.column < width {
            fields[cell.column] = text(of: cell, in: row)
            size += fields[cell.column].count
            guard size <= FormatLimits.recordBytes else {
                throw FormatError("the row is past the limit of \(FormatLimits.recordBytes >> 20) MiB", line: line)
            }
        }
        expandedCount += size
        try FormatLimits.checkExpansion(to: expandedCount, from: workbook.size, remedy: "save it as CSV")
    }

    private func text(of cell: SheetRow.Cell, in row: SheetRow) -> Bytes {
        func note(_ kind: TableDoubt.Kind) { doubts.append(TableDoubt(kind: kind, place: row.reference(to: cell))) }
        switch cell.kind {
        case .error: note(.errorCell)
        case .uncalculated, .doubtfulZero: note(.uncalculated)
        case .text, .number: break
        }
        guard cell.kind == .number || cell.kind == .doubtfulZero else { return cell.content.withBytes(arena.copy) }
        let format = cell.style < workbook.formats.count ? workbook.formats[cell.style] : NumberFormat()
        let column = cell.column < kinds.count ? kinds[cell.column] : .unknown
        guard let text = cellText.text(of: cell.content, format: format, in: column) else {
            return cell.content.withBytes(arena.copy)
        }
        return arena.copy(text)
    }
}
