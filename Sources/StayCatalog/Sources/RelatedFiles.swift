import StayFormats
import StaySystem

/// Finds the calendar and the bookings of a catalog that is a file: in other files, or in sheets of its own.
final class RelatedFiles {
    /// Those other than the catalog.
    private(set) var files: [TextFile] = []
    private let config: CatalogConfig
    private let own: WorkbookSheets?
    /// Each with its path as the config gives it.
    private var workbooks: [(sheets: WorkbookSheets, path: String)] = []
    private var hasBookings = false

    /// - Parameter workbook: The catalog, if it is one.
    init(config: CatalogConfig, workbook: WorkbookSheets?) {
        self.config = config
        own = workbook
    }

    /// Opens what the config names: a sheet of the catalog, a file, or `FILE.xlsx#SHEET`.
    func open(_ name: String, as kind: CalendarDecoder.Kind) throws -> any RecordSource {
        hasBookings = hasBookings || kind == .bookings
        let mark = name.indices.first { name[$0] == "#" && name[..<$0].lowercased().hasSuffix(".xlsx") }
        let written = String(name[..<(mark ?? name.endIndex)])
        let path = config.resolve(written)
        // A name that is neither a file nor like one is a misspelt sheet, and its error lists the sheets.
        if let own, own.has(name) || (!name.contains(".") && FileStamp(path) == nil) {
            return try table(own.rows(of: kind, named: name))
        }
        return try CatalogError.naming(path) {
            let sheet = mark.map { String(name[$0...].dropFirst()) }
            let opened = [own].compactMap(\.self) + workbooks.map(\.sheets)
            if let sheets = opened.first(where: { resolvedPath($0.file.name) == resolvedPath(path) }) {
                return try table(sheets.rows(of: kind, named: sheet))
            }
            let file = TextFile(name: path, store: try InputFile(path: path))
            files.append(file)
            if try Workbook.isZip(file.store) {
                let sheets = try WorkbookSheets(file)
                workbooks.append((sheets, written))
                return try table(sheets.rows(of: kind, named: sheet))
            }
            if try file.isJSON() {
                return try JSONSource(file, configuredPath: nil, names: FieldNames(configured: [.pricePerNight: nil]))
            }
            return try table(DelimitedFile(text: file, kind: ColumnKind.inCalendar))
        }
    }

    /// The catalog's own sheet that is plainly of this kind.
    func usualSheet(of kind: CalendarDecoder.Kind) throws -> (any RecordSource)? {
        guard let sheet = own?.usualRows(of: kind) else { return nil }
        hasBookings = hasBookings || kind == .bookings
        return try table(sheet)
    }

    var notices: [String] {
        let ofCatalog = own?.notices(configuredName: hasBookings ? nil : { $0 }) ?? []
        return ofCatalog
            + workbooks.flatMap { sheets, path in
                sheets.notices(configuredName: hasBookings ? nil : { "\(path)#\($0)" })
            }
    }

    private func table(_ file: some TableFile) throws -> TableSource {
        try CatalogError.naming(file.name) {
            let table = try TableSource(file)
            _ = try CalendarField.idColumn(among: table.header)
            return table
        }
    }
}
