import Glibc
import StayCatalog

/// How a CSV or JSON Lines file ends. Neither has a closing mark, so this is the only sign that its writer died.
struct Ending {
    private let isCSV: Bool
    private let hasLineEnd: Bool
    private let isLastRowBroken: Bool
    private let rowCount: Int

    /// Nil for the formats that show a cut by themselves: JSON, databases, snapshots and anything gzipped.
    init?(path: String, report: CatalogReport?) {
        guard let report else { return nil }
        isCSV = ["CSV", "TSV"].contains(where: report.format.hasPrefix)
        guard isCSV || report.format == "JSON Lines", let file = Self.firstAndLastBytes(of: path),
            file.first != [0x1F, 0x8B]
        else { return nil }
        // Two bytes, for UTF-16.
        let last = file.last.last { $0 != 0 }
        hasLineEnd = last == UInt8(ascii: "\n") || last == UInt8(ascii: "\r")
        rowCount = report.listingCount + report.skippedRows
        isLastRowBroken = report.problems.last { $0.source == nil }?.row == rowCount
    }

    /// Whether the file stops within a row, going by how its last good version ended.
    func looksCutOff(after previous: Ending) -> Bool {
        guard !hasLineEnd else { return false }
        if isLastRowBroken { return previous.hasLineEnd || !previous.isLastRowBroken }
        // Part of a CSV row can pass for a whole one, with 12 where the price was 125.
        return isCSV && previous.hasLineEnd && rowCount < previous.rowCount
    }

    private static func firstAndLastBytes(of path: String) -> (first: [UInt8], last: [UInt8])? {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { return nil }
        defer { close(descriptor) }
        var (first, last) = ([UInt8](repeating: 0, count: 2), [UInt8](repeating: 0, count: 2))
        let end = lseek(descriptor, -2, SEEK_END)
        return pread(descriptor, &first, 2, 0) == 2 && pread(descriptor, &last, 2, end) == 2 ? (first, last) : nil
    }
}
