import StayEngine

/// A failure of the server or of the way to it, in one line that never holds a password.
struct MySQLError: Error, CustomStringConvertible {
    let description: String
    /// The server's or the client library's own; zero for one of stayedge's.
    let number: UInt32

    /// Whether a new connection is needed: it was refused, lost or killed, or the server is stopping.
    var isAboutTheConnection: Bool { (2000..<3000).contains(number) || [0, 1053, 1317, 1927, 4031].contains(number) }
    var isAboutALock: Bool { number == 1205 || number == 1213 }
    /// Whether a table was truncated or rebuilt after the transaction began.
    var isAboutAReplacedTable: Bool { number == 1412 }
    var isAboutPrivilege: Bool { [1044, 1142, 1143, 1227, 1370].contains(number) }
    /// MySQL keeps triggers from all but administrators while it writes a binary log.
    var isAboutTheBinaryLog: Bool { number == 1419 }

    init(_ message: String, number: UInt32 = 0) {
        description = Address.maskingAssignment(
            in: message.split(whereSeparator: \.isWhitespace).joined(separator: " "))
        self.number = number
    }
}
