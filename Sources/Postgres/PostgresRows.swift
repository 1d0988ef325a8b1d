import CPostgres

/// The rows of one result, as text. Rows and columns count from 0.
package final class PostgresRows {
    private let library: LibPQ
    private let handle: OpaquePointer

    init(owning handle: OpaquePointer, library: LibPQ) {
        self.handle = handle
        self.library = library
    }

    deinit { library.clear(handle) }

    package var count: Int { Int(library.ntuples(handle)) }

    package var columns: [PostgresColumn] {
        (0..<library.nfields(handle)).map { index in
            PostgresColumn(
                name: library.fname(handle, index).map { String(cString: $0) } ?? "",
                type: PostgresColumn.Kind(oid: library.ftype(handle, index)))
        }
    }

    /// Lends a cell's text to `body` without copying it; nil for NULL.
    package func withBytes<Result, Failure>(
        row: Int, column: Int, _ body: (UnsafeBufferPointer<UInt8>?) throws(Failure) -> Result
    ) throws(Failure) -> Result {
        let (row, column) = (Int32(row), Int32(column))
        guard library.getisnull(handle, row, column) == 0 else { return try body(nil) }
        let length = Int(library.getlength(handle, row, column))
        return try body(UnsafeBufferPointer(start: library.getvalue(handle, row, column), count: length))
    }

    package subscript(row: Int, column: Int) -> String? {
        withBytes(row: row, column: column) { $0.map { String(decoding: $0, as: UTF8.self) } }
    }

    /// Every row's cell in the first column, NULL left out.
    package var firstColumn: [String] { (0..<count).compactMap { self[$0, 0] } }

    var startsCopy: Bool { library.resultStatus(handle) == PGRES_COPY_IN }

    /// Why the statement failed, if it did. `fallback` explains failures that the server did not report.
    func failure(fallback: @autoclosure () -> PostgresError) -> PostgresError? {
        let status = library.resultStatus(handle)
        guard status == PGRES_FATAL_ERROR || status == PGRES_BAD_RESPONSE else { return nil }
        guard let message = errorField("M") else { return fallback() }
        return PostgresError(message, state: errorField("C"))
    }

    private func errorField(_ code: Unicode.Scalar) -> String? {
        library.resultErrorField(handle, Int32(code.value)).map { String(cString: $0) }
    }
}

package struct PostgresColumn: Equatable, Sendable {
    /// The families of types whose text is read in different ways.
    package enum Kind: Sendable {
        case boolean, integer, decimal, money, json, bytes, textArray, numberArray, other

        /// The built-in types have the same numbers on every server.
        init(oid: Oid) {
            self =
                switch oid {
                case 16: .boolean
                case 20, 21, 23: .integer
                case 700, 701, 1700: .decimal
                case 790: .money
                case 114, 3802: .json
                case 17: .bytes
                case 1009, 1014, 1015, 2951: .textArray
                case 1005, 1007, 1016, 1021, 1022, 1231: .numberArray
                default: .other
                }
        }
    }

    package let name: String
    package let type: Kind
}
