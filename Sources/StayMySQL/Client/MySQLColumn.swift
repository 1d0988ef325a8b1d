import StayCMariaDB
import StayCatalog
import StayFormats
import StaySystem

/// A column of a result.
struct MySQLColumn {
    /// How its text becomes a cell.
    enum Form {
        case integer, bits, decimal, date, instant, text, bytes, unreadable

        /// For a cell that is not the server's own text.
        static let roomNeeded = 32
    }

    private static let binaryCharacterSet = 63

    let column: DatabaseColumn
    let form: Form
    /// What it is straight from; empty for an expression.
    let origin: (table: String, column: String)

    init(_ pointer: UnsafePointer<MYSQL_FIELD>, library: LibMariaDB) {
        let field = pointer.pointee
        let name = String(cString: field.name)
        var type = DatabaseColumn.DeclaredType.other
        switch field.type {
        case MYSQL_TYPE_TINY, MYSQL_TYPE_SHORT, MYSQL_TYPE_INT24, MYSQL_TYPE_LONG, MYSQL_TYPE_LONGLONG, MYSQL_TYPE_YEAR:
            // BOOLEAN is tinyint(1), which many schemas also use for a small count.
            let isFlag = field.type == MYSQL_TYPE_TINY && field.length == 1 && !FieldName.standsForANumber(name)
            (form, type) = (.integer, isFlag ? .boolean : .integer)
        case MYSQL_TYPE_BIT: (form, type) = (.bits, field.length == 1 ? .boolean : .integer)
        case MYSQL_TYPE_DECIMAL, MYSQL_TYPE_NEWDECIMAL, MYSQL_TYPE_FLOAT, MYSQL_TYPE_DOUBLE: form = .decimal
        case MYSQL_TYPE_DATE, MYSQL_TYPE_DATETIME: (form, type) = (.date, .date)
        case MYSQL_TYPE_TIMESTAMP: (form, type) = (.instant, .date)
        case MYSQL_TYPE_JSON: (form, type) = (.text, .json)
        case MYSQL_TYPE_TIME: form = .text
        case MYSQL_TYPE_GEOMETRY: form = .unreadable
        case _ where field.charsetnr == Self.binaryCharacterSet:
            (form, type) = (.bytes, field.length == 16 ? .uuid : .other)
        default:
            // MariaDB's JSON is text with a mark.
            var format = MARIADB_CONST_STRING()
            _ = library.fieldAttribute(&format, pointer, MARIADB_FIELD_ATTR_FORMAT_NAME)
            (form, type) = (.text, format.length > 0 ? .json : .other)
        }
        column = DatabaseColumn(name: name, type: type)
        origin = (field.org_table.map { String(cString: $0) } ?? "", field.org_name.map { String(cString: $0) } ?? "")
    }
}

extension MySQLColumn.Form {
    @inline(__always)
    func cell(_ text: Bytes, room: UnsafeMutablePointer<UInt8>) -> Cell {
        switch self {
        case .integer:
            let isNegative = text.first == UInt8(ascii: "-")
            let magnitude = text.dropFirst(isNegative ? 1 : 0).reduce(Int64(0)) { $0 &* 10 &+ Int64($1 & 15) }
            // An unsigned BIGINT may be past any signed one.
            if text.count > 18, Int64(text.string) == nil { return .text(text) }
            return .integer(isNegative ? 0 &- magnitude : magnitude)
        case .bits: return .integer(text.reduce(0) { $0 &<< 8 | Int64($1) })
        case .decimal: return .decimal(Self.withoutPadding(text))
        case .date, .instant:
            // The zero date is how a column that cannot be NULL says none.
            guard !text.starts(with: "0000-00-00".utf8) else { return .null }
            guard self == .instant, text.count < Self.roomNeeded else { return .text(text) }
            // The session is in UTC.
            for (place, byte) in text.enumerated() { room[place] = byte }
            room[text.count] = UInt8(ascii: "Z")
            return .text(Bytes(unsafeStart: room, count: text.count + 1))
        case .text: return .text(text)
        case .bytes: return .blob(text)
        case .unreadable: return .null
        }
    }

    /// ZEROFILL pads a number on the left, and its scale on the right.
    private static func withoutPadding(_ text: Bytes) -> Bytes {
        var (start, end) = (0, text.count)
        while start + 1 < end, text[start] == UInt8(ascii: "0"), text[start + 1].isDigit { start += 1 }
        if text.contains(UInt8(ascii: ".")), !text.contains(UInt8(ascii: "e")) {
            while text[end - 1] == UInt8(ascii: "0") { end -= 1 }
            if text[end - 1] == UInt8(ascii: ".") { end -= 1 }
        }
        return text.part(start..<end)
    }
}
