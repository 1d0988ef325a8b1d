import StayCMariaDB
import StaySystem

/// The functions of MariaDB's Connector/C, which speaks to MySQL too. They are found when the first connection is made.
final class LibMariaDB: Sendable {
    typealias Handle = UnsafeMutableRawPointer?
    typealias Text = UnsafePointer<CChar>?

    let initialize: @convention(c) (Handle) -> Handle
    let close: @convention(c) (Handle) -> Void
    let options: @convention(c) (Handle, mysql_option, UnsafeRawPointer?) -> Int32
    let option: @convention(c) (Handle, mysql_option, UnsafeMutableRawPointer?) -> Int32
    let connect: @convention(c) (Handle, Text, Text, Text, Text, UInt32, Text, UInt) -> Handle
    let socket: @convention(c) (Handle) -> Int32
    let cipher: @convention(c) (Handle) -> Text
    let serverVersion: @convention(c) (Handle) -> Text
    let errorNumber: @convention(c) (Handle) -> UInt32
    let errorMessage: @convention(c) (Handle) -> Text
    let query: @convention(c) (Handle, Text, UInt) -> Int32
    let affectedRows: @convention(c) (Handle) -> UInt64
    let useResult: @convention(c) (Handle) -> Handle
    let freeResult: @convention(c) (Handle) -> Void
    let fieldCount: @convention(c) (Handle) -> UInt32
    let fields: @convention(c) (Handle) -> UnsafePointer<MYSQL_FIELD>?
    let fieldAttribute:
        @convention(c) (UnsafeMutablePointer<MARIADB_CONST_STRING>?, UnsafePointer<MYSQL_FIELD>?, mariadb_field_attr_t)
            -> Int32
    let fetchRow: @convention(c) (Handle) -> UnsafePointer<UnsafePointer<UInt8>?>?
    let fetchLengths: @convention(c) (Handle) -> UnsafePointer<UInt>?

    static let shared = Result { () throws(MySQLError) in try LibMariaDB() }

    private init() throws(MySQLError) {
        let library = try SharedLibrary(
            "libmariadb.so.3",
            advice: "MySQL and MariaDB need the client library libmariadb.so.3: install the package libmariadb3"
        ) { MySQLError($0) }
        initialize = try library.find("mysql_init")
        close = try library.find("mysql_close")
        options = try library.find("mysql_options")
        option = try library.find("mysql_get_option")
        connect = try library.find("mysql_real_connect")
        socket = try library.find("mysql_get_socket")
        cipher = try library.find("mysql_get_ssl_cipher")
        serverVersion = try library.find("mysql_get_server_info")
        errorNumber = try library.find("mysql_errno")
        errorMessage = try library.find("mysql_error")
        query = try library.find("mysql_real_query")
        affectedRows = try library.find("mysql_affected_rows")
        useResult = try library.find("mysql_use_result")
        freeResult = try library.find("mysql_free_result")
        fieldCount = try library.find("mysql_num_fields")
        fields = try library.find("mysql_fetch_fields")
        fieldAttribute = try library.find("mariadb_field_attr")
        fetchRow = try library.find("mysql_fetch_row")
        fetchLengths = try library.find("mysql_fetch_lengths")
    }
}
