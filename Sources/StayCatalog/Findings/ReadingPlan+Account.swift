import StayRules
import StaySupport
import StaySystem

/// Accounts for every path and table, once all rows have been read and inference has met them all.
extension ReadingPlan {
    func addAccount(to findings: Findings, after reading: Reading) {
        findings.report.format = parts.rows.traits.format
        findings.report.lineFormat = parts.rows.traits.lineFormat
        let described = inference.parts.filter { $0.part.kind != .unsettled }
        let others = described.flatMap(otherPaths)
        func subjects(_ verdict: Publication.Verdict) -> [String] {
            others.filter { $0.verdict == verdict }.map { printable($0.subject) }
        }
        let tables = inference.found
        if readsClock {
            findings.notice(.selectReadsClock)
            // Every zone's midnight is on a quarter of an hour.
            findings.changes(at: (secondsSince1970() / 900 + 1) * 900 + 1)
        }
        if options.describesMapping {
            findings.report.mapping = described.flatMap(uses)
            findings.report.published = subjects(.published)
            findings.report.withheld = subjects(.withheld) + reading.publisher.withheldPaths.sorted().map(printable)
            findings.report.ignored =
                subjects(.unlisted) + tables.ignored.map { "\(inference.tables.noun) \(printable($0))" }
            let proposable = others.filter {
                $0.kind == .listings && [.published, .unlisted].contains($0.verdict)
                    && !publication.looksPrivate($0.subject)
            }
            findings.report.proposedAttributes =
                reading.attributeSurvey?.proposals(among: proposable.map(\.subject)) ?? []
        }
        let unnamed = described.flatMap { inference in
            inference.part.bindings.filter { $0.use == .unnamed && !inference.isJoined($0.path) }.map {
                inference.part.subject($0.path)
            }
        }
        let unreturned = others.filter { $0.kind.hasListingFields && $0.verdict == .unlisted && $0.wasReturned }.map(
            \.subject)
        let withheld = publication.isAsked ? subjects(.withheld) + reading.publisher.withheldPaths.sorted() : []
        let own: [Notice?] = [
            tables.unasked.isEmpty ? nil : .unaskedTables(tables.unasked), tables.liftedRooms.map(Notice.roomsAsHotels),
            tables.groupedBy.map(Notice.grouped),
            (unnamed + tables.unnamed).isEmpty ? nil : .unnamed(unnamed + tables.unnamed),
            parts.rows.traits.isTabular || unreturned.isEmpty || config.mapping.isComplete
                ? nil : .unpublishedJSON(unreturned),
            tables.parts.count > 1 ? nil : inference.listings.guessedID.map(Notice.guessedID),
            withheld.isEmpty ? nil : .withheld(withheld),
        ]
        let ofFiles = (inference.tables as? FileTables)?.notices.map(Notice.source) ?? []
        (notices + own.compactMap(\.self) + ofFiles + lacking(among: others.map(\.subject))).forEach(findings.notice)
    }

    private typealias Other = (subject: String, kind: PartKind, verdict: Publication.Verdict, wasReturned: Bool)

    /// The paths that are not returned as fields.
    private func otherPaths(of inference: PartInference) -> [Other] {
        let part = inference.part
        let byPath = Dictionary(grouping: part.bindings, by: \.path)
        let fields = part.bindings.filter { $0.field != nil }
        return inference.profile.nodes.compactMap { node -> Other? in
            guard let own = byPath[node.path], !inference.isJoined(node.path) else { return nil }
            let isUnused =
                own.allSatisfy { !$0.hasEffect || $0.use == .published } && own.contains { $0.use != .holder }
            guard node.isAtTop, part.kind.hasListingFields else {
                return isUnused ? (part.subject(node.path), part.kind, .unlisted, false) : nil
            }
            var alone = part
            alone.bindings = own + fields.filter { $0.path != node.path }
            let verdict = publication.verdict(on: node.path, in: alone)
            guard verdict == .published || isUnused || (verdict == .withheld && publication.isAsked) else { return nil }
            return (
                part.subject(node.path), part.kind,
                verdict == .taken || (verdict == .withheld && !publication.isAsked) ? .unlisted : verdict,
                verdict == .unlisted
            )
        }
    }

    private func uses(of inference: PartInference) -> [(field: String, sources: [String])] {
        let part = inference.part
        let held = Set(inference.profile.nodes.filter { $0.hasEvidence || inference.mayJudgeByName }.map(\.path))
        let prefix = part.kind == .listings ? "" : "\(part.kind)."
        var uses: [(field: String, sources: [String])] =
            part.kind == .listings || part.table == nil
            ? [] : [(part.kind.rawValue, [self.inference.tables.title(of: part)])]
        for binding in part.bindings.sorted(by: { ($0.field == nil ? 1 : 0) < ($1.field == nil ? 1 : 0) })
        where held.contains(binding.path) {
            let use: String? =
                switch binding.use {
                case .field(let name): prefix + name + binding.units.map { " (\($0))" }.sorted().joined()
                case .charge(let charge):
                    "\(prefix)\(charge.kind) \(charge.basis)\(charge.petsOnly ? ", with pets" : "")"
                case .rate(let column): "\(prefix)rate \(ConfigValue(column.written))"
                case .hide: "hides its row"
                case .amenity(let name): "\(prefix)amenity \(printable(name))"
                default: nil
                }
            guard let use else { continue }
            let source = printable(
                part.kind == .listings || part.table == nil ? binding.path : part.subject(binding.path))
            if let place = uses.firstIndex(where: { $0.field == use }) {
                uses[place].sources.append(source)
            } else {
                uses.append((use, [source]))
            }
        }
        return uses
    }

    /// What the config and the settings name, and the source does not have.
    private func lacking(among others: [String]) -> [Notice] {
        let all = inference.parts.filter(\.part.kind.hasListingFields)
        var notices = inference.listings.unfound.compactMap { binding in
            binding.field.map { Notice.missingPath(binding.path, field: $0) }
        }
        for field in settings.schema.declared
        where !all.contains(where: { $0.given.fields.contains(field.name) || !$0.part.paths(of: field.name).isEmpty }) {
            notices.append(.missingAttribute(field.name, hint: Spelling.hint(for: field.name, among: others)))
        }
        let known = Set((all.flatMap(\.profile.paths) + settings.schema.fields.map(\.name)).map(FieldName.key))
        let unknown = (((try? inference.settings.publish()) ?? []) + options.publish).filter {
            $0 != "*" && !$0.contains(".") && !known.contains(FieldName.key($0))
        }
        return notices + (parts.rows.traits.isTabular && !unknown.isEmpty ? [.unknownPublished(unknown)] : [])
    }
}
