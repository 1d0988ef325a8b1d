/// What an import kept, repaired and skipped, and why.
package struct ImportReport: CustomStringConvertible {
    package enum Kind: String, CaseIterable {
        case repaired = "Repaired"
        case skipped = "Skipped"
        case calendar = "Calendar rows"
    }

    package struct Finding: Equatable {
        package let kind: Kind
        package let cause: String
        package var count: Int
        package let firstLine: Int?
    }

    package internal(set) var kept = 0
    /// Those kept listings that needed any repair.
    package internal(set) var repaired = 0
    package internal(set) var calendarRows = 0
    package private(set) var findings: [Finding] = []
    /// What holds for the export as a whole.
    package internal(set) var remarks: [String] = []

    package var skipped: Int { findings.filter { $0.kind == .skipped }.map(\.count).reduce(0, +) }

    mutating func note(_ kind: Kind, _ cause: String, line: Int?, count: Int = 1) {
        if let known = findings.firstIndex(where: { $0.kind == kind && $0.cause == cause }) {
            findings[known].count += count
        } else {
            findings.append(Finding(kind: kind, cause: cause, count: count, firstLine: line))
        }
    }

    package var description: String {
        let rows = calendarRows == 0 ? "" : " Read \(counted(calendarRows, "calendar row"))."
        var lines = [
            "Kept \(counted(kept, "listing")), repaired \(grouped(repaired)), skipped \(grouped(skipped)).\(rows)"
        ]
        for kind in Kind.allCases {
            let own = findings.filter { $0.kind == kind }.sorted { $0.count > $1.count }
            if !own.isEmpty { lines.append("\(kind.rawValue):") }
            for finding in own {
                let count = grouped(finding.count)
                let padding = String(repeating: " ", count: max(2, 9 - count.count))
                lines.append(
                    "\(padding)\(count)  \(finding.cause)\(finding.firstLine.map { " (first on line \($0))" } ?? "")")
            }
        }
        return (lines + remarks).joined(separator: "\n")
    }
}
