import StaySystem

/// Finds the number format of each cell style.
final class CellStyles: XMLHandler {
    private var codes: [Int: String] = [:]
    private var formatIDs: [Int] = []
    // Conditional formats and named styles have elements of the same names.
    private var isInFormats = false
    private var isInCellStyles = false

    static func formats(in source: any ByteSource) throws(FormatError) -> [NumberFormat] {
        let styles = CellStyles()
        try XMLReader(source, record: nil, handler: styles).readAll()
        let custom = styles.codes.mapValues(NumberFormat.init(code:))
        return styles.formatIDs.map { custom[$0] ?? NumberFormat(builtIn: $0) }
    }

    func start(_ name: Bytes, _ attributes: XMLAttributes) {
        if name.is("numFmts") { isInFormats = true }
        if name.is("cellXfs") { isInCellStyles = true }
        let id = attributes["numFmtId"]?.smallNumber
        if isInFormats, name.is("numFmt"), let id { codes[id] = attributes["formatCode"]?.string }
        if isInCellStyles, name.is("xf") { formatIDs.append(id ?? 0) }
    }

    func end(_ name: Bytes) {
        if name.is("numFmts") { isInFormats = false }
        if name.is("cellXfs") { isInCellStyles = false }
    }

    func text(_: Bytes) {}
}
