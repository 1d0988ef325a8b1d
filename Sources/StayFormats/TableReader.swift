import StaySystem

/// A table of text under a header, read a row at a time.
package protocol TableReader: AnyObject {
    /// The column names, trimmed.
    var header: [String] { get }
    /// The line or row of the file that the current row starts on, from 1.
    var line: Int { get }
    /// The number of fields in the current row, which may differ from the header's.
    var count: Int { get }
    /// False if the file may have been cut off within the current row.
    var isTerminated: Bool { get }
    var doubts: [TableDoubt] { get }

    /// A field of the current row; empty past the row's end. It lasts until `next()`.
    subscript(column: Int) -> Bytes { get }

    /// Moves to the next row that is not blank, and returns whether there is one.
    func next() throws(FormatError) -> Bool
}

/// What a column's name says about its cells.
package enum ColumnKind {
    case unknown
    /// An id or a name, which is kept as it is shown.
    case label
    case quantity
    case date
}

/// Something in the current row that may not be what its owner sees or means.
package struct TableDoubt {
    package enum Kind {
        case hiddenRow, errorCell, uncalculated
    }

    package var kind: Kind
    /// A row or a cell.
    package var place: String
}
