import StayIndex
import StayModel
import StayRules
import StaySupport

/// What a guest wants to be near. No map is needed: it is where the listings that mention it are.
extension WordingReader {
    /// More than this mention a common word, and no landmark.
    private static let mostMentions = 2_000
    /// Half of the mentions must lie within this of their middle, and what lies within it is near.
    private static let meters = 1_000

    mutating func findLandmarks() throws {
        var start = 1
        while start < terms.count {
            let cue = terms[..<start].reversed().prefix(4).prefix { $0.role == .filler }
            let run =
                start..<start
                + terms[start...].enumerated().prefix {
                    isInLandmark($1, isFirst: $0 == 0) || ($0 > 0 && $1.spells("s"))
                }.count
            start = max(start + 1, run.upperBound)
            guard let first = terms[run].first, let last = cue.first, !last.spells("with"), !last.spells("and"),
                last.spells("in")
                    ? first.typing.isCapitalised && !first.isInAPlacesName
                    : cue.contains(where: { $0.isOne(of: Lexicon.nearness) })
            else { continue }
            let (mentioned, near) = try findings(around: run)
            for index in run where terms[index].role == .word {
                // "Newbury Street" is not the amenity "Street parking".
                terms[index].findings =
                    terms[index].findings.filter { !$0.field.isFact } + (mentioned.contains(index) ? near : [])
                terms[index].isLandmark = true
            }
        }
    }

    private func isInLandmark(_ term: Term, isFirst: Bool) -> Bool {
        term.role == .word && (isFirst || !term.typing.startsClause)
            && (term.typing.isCapitalised || (term.wish == nil && !Lexicon.kinds.has(Wishes.singular(term.text))))
    }

    /// Goes by as much of the start of the name as any listing mentions.
    private mutating func findings(around name: Range<Int>) throws -> (mentioned: Range<Int>, near: [Finding]) {
        for end in name.reversed() where vocabulary.listingCount >= Wording.smallCatalog {
            let start = name.lowerBound..<end + 1
            let mentioning = try matches(
                of: terms[start].filter { $0.role == .word }.map {
                    $0.findings.filter { $0.isWhole && !$0.field.isFact }
                })
            guard mentioning.count > 0 else { continue }
            guard mentioning.count <= Self.mostMentions, let middle = Self.middle(of: mentioning) else { break }
            return (start, try findings(near: middle))
        }
        return (name, [])
    }

    private mutating func findings(near middle: Coordinate) throws -> [Finding] {
        var circle = Criteria()
        (circle.filter.near, circle.filter.radiusKm) = (middle, Double(Self.meters) / 1_000)
        let scratch = scratch ?? Scratch()
        self.scratch = scratch
        return try Matches(circle, in: vocabulary.context).parts.enumerated().filter { $1.rows.count > 0 }.map {
            number, part in
            let rows: MutableColumn<UInt32> = scratch.column(count: part.rows.count)
            var count = 0
            part.rows.forEachRow { row in
                rows[count] = UInt32(row)
                count += 1
            }
            return Finding(part: number, field: .text, rows: .list(rows.readOnly), count: 0)
        }
    }

    /// Nil if they are scattered, as those "near the metro" are.
    private static func middle(of matches: Matches) -> Coordinate? {
        var points: [Location] = []
        for part in matches.parts {
            part.rows.forEachRow { row in
                if let point = part.part.segment.geo.location(ofRow: row) { points.append(point) }
            }
        }
        guard !points.isEmpty else { return nil }
        func median(_ values: [Int]) -> Int { values.sorted()[values.count / 2] }
        let middle = Location(latitude: median(points.map(\.latitude)), longitude: median(points.map(\.longitude)))
            .coordinate
        return median(points.map { $0.meters(from: middle) }) <= meters ? middle : nil
    }
}
