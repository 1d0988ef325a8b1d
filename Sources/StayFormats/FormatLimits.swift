/// What a file may hold. Each limit is well above real files, and bounds the memory or time that a bad one can take.
package enum FormatLimits {
    /// Levels of arrays and objects inside one record.
    package static let nesting = 64
    /// The bytes of one record: a listing with its calendar, or a line of a table.
    package static let recordBytes = 16 << 20
    /// The fields of one row.
    package static let columns = 4096
    /// The bytes that a compressed file may expand to.
    package static let decompressedBytes = 64 << 30
    /// How many times its own size a compressed file may expand to, once it is past `unconditionalBytes`.
    /// Day-by-day calendars, the most repetitive real files, reach about 30.
    package static let compressionRatio = 200
    package static let unconditionalBytes = 64 << 20
    /// The sheets of one workbook.
    package static let sheets = 256
    /// The memory for the table of texts that a workbook's cells refer to.
    package static let sharedStringBytes = 512 << 20
    /// How many years after the present one a feed's repeating events are followed for.
    package static let repeatYears = 10
    /// The dates that may be tried for all the repeating events of one feed.
    package static let repeatDates = 100_000

    static func checkExpansion(to expanded: Int, from compressed: Int, remedy: String) throws(FormatError) {
        guard expanded <= decompressedBytes else {
            throw FormatError("it expands past the limit of \(decompressedBytes >> 30) GiB")
        }
        guard expanded <= max(unconditionalBytes, compressed * compressionRatio) else {
            throw FormatError(
                "it expands past the limit of \(compressionRatio) times its size; if it is a real file, \(remedy)")
        }
    }
}
