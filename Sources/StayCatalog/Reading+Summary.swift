import StayModel
import StayRules
import StaySupport

extension Reading {
    /// The report of a whole reading, with its mapping and its notices.
    func summary() -> CatalogReport {
        findings.report.format = plan.source.format
        addMapping()
        findings.report.proposedAttributes = attributeSurvey?.proposals(among: fields.sourceFields) ?? []
        let notices = [
            hiddenRows?.notices ?? [], plan.notices, newer.notices, calendarNotices, plan.source.notices, fieldNotices,
            amountNotices,
            UnusedFields(fields: fields, shapes: plan.shapes).notices, layerNotices, idNotices,
        ]
        notices.joined().forEach(findings.notice)
        if plan.isCurrencyInferred {
            findings.notice(
                "The currency is \(plan.settings.currency.code), going by the prices. The currency setting overrides that."
            )
        }
        return findings.report
    }

    private func addMapping() {
        let related: [Meaning: (any RecordSource)?] = [
            .calendar: plan.source.calendar, .bookings: plan.source.bookings, .amenities: plan.source.amenities,
        ]
        findings.report.mapping = plan.names.meanings.compactMap { named in
            let field = named.meaning
            let tables =
                plan.source.rules.filter { Meaning($0.list.part) == field }.map(\.rows.name)
                + plan.source.layers.filter { Meaning($0.kind.part) == field }.map(\.rows.name)
            let columns = fields.sourceFields.filter { $0.supplied.contains(field) }.map { printable($0.path) }
            let beside = plan.source.besideListings.filter { field == ($0.kind == .calendar ? .calendar : .bookings) }
            let sources = columns + [related[field]??.name].compactMap(\.self) + beside.map(\.rows.name) + tables
            return sources.isEmpty ? nil : (named.name, sources)
        }
        for reader in usedLayerReaders {
            findings.report.mapping += reader.fields.names.meanings.compactMap { named in
                let columns = reader.fields.sourceFields.filter { $0.supplied.contains(named.meaning) }.map {
                    printable($0.path)
                }
                return columns.isEmpty ? nil : ("\(reader.kind.rawValue).\(named.name)", columns)
            }
        }
        func paths(_ publication: Publication) -> [String] {
            (fields.sourceFields + usedLayerReaders.flatMap(\.fields.sourceFields).filter { $0.path != "listing_id" })
                .filter { $0.publication == publication }.map { printable($0.path) }
        }
        findings.report.published = paths(.published)
        findings.report.withheld = paths(.withheld) + publisher.withheldPaths.sorted().map(printable)
        findings.report.unlisted = paths(.unlisted)
    }

    private var usedLayerReaders: [LayerReader] { LayerKind.allCases.compactMap { layerReaders[$0] } }

    private var layerNotices: [String] {
        usedLayerReaders.flatMap { reader in
            UnusedFields(fields: reader.fields, shapes: FieldShapes()).notices.map { "In \(reader.kind.noun)s: \($0)" }
        }
    }

    private var fieldNotices: [String] {
        var notices: [String] = []
        let report = findings.report
        if !report.withheld.isEmpty {
            notices.append(
                "Withheld because they look private: \(listed(report.withheld)). To return one, name it in --publish.")
        }
        if !report.unlisted.isEmpty {
            notices.append("Withheld until --publish lists them, or *: \(listed(report.unlisted)).")
        }
        if let (loser, winner) = fields.passedOverPrice, plan.names.configured[.pricePerNight] == nil {
            notices.append(
                "The price is \(quoted(winner)), though \(quoted(loser)) could be too. To use that, put in a config file: "
                    + ConfigLine.field("pricePerNight", from: loser))
        }
        for named in plan.names.meanings
        where !report.mapping.contains(where: { $0.field == named.name || $0.field.hasSuffix(".\(named.name)") }) {
            if case let path?? = plan.names.configured[named.meaning] {
                notices.append("No row has \(quoted(path)), which the config gives for \(named.name).")
            } else if named.meaning.tag >= Schema.firstDeclaredTag {
                let hint = Spelling.hint(for: named.name, among: report.published + report.unlisted)
                notices.append("No row has the attribute \(quoted(named.name)).\(hint)")
            }
        }
        let known = Set(
            (fields.sourceFields + usedLayerReaders.flatMap(\.fields.sourceFields)).map { FieldName.key($0.path) }
                + plan.names.meanings.map { FieldName.key($0.name) })
        let unknown = plan.publish.filter { $0 != "*" && !known.contains(FieldName.key($0)) }
        if plan.source.listings.traits.isTabular, case let names = unknown.filter({ !$0.contains(".") }), !names.isEmpty
        {
            notices.append("publish lists names that are no column: \(listed(names)).")
        }
        return notices
    }

    private var amountNotices: [String] {
        let amounts = fields.sourceFields.filter { field in
            field.isInMinorUnits && field.roles.contains { $0.isAmount && field.supplied.contains($0.meaning) }
        }
        let names = amounts.map(\.path) + (calendars.hasSeenMinorUnits ? ["the calendar's prices"] : [])
        let currency = plan.settings.currency
        return names.isEmpty
            ? [] : ["Read as cents, or minor units, \(currency.wholeUnit) to one \(currency.code): \(listed(names))."]
    }

    private var calendarNotices: [String] {
        var notices = calendars.statuses.notices + seasonEnds.notices
        if case let names = calendars.unreadBookingNames.filter(UnusedFields.mayEndBooking), !names.isEmpty {
            notices.append("Not understood in bookings, which block their nights whatever these say: \(listed(names)).")
        }
        if noticeDaysWithoutZone > 0 {
            notices.append(
                "advanceNoticeDays has no effect in listings (\(noticeDaysWithoutZone)) that have no timeZone to tell today by."
            )
        }
        if !calendars.unreadNames.isEmpty {
            notices.append("Not read in calendar entries, so they block nothing: \(listed(calendars.unreadNames)).")
        }
        if calendars.hasSeenBareEntry {
            notices.append(
                "Some calendar entries have only dates, and block nothing. Add blocked, or give them as bookings.")
        }
        return notices
    }

    private var idNotices: [String] {
        var notices: [String] = []
        if let firstLargeID {
            notices.append(
                "Ids such as \(firstLargeID) are too large for JavaScript's numbers. For a web client, use --ids-as-strings."
            )
        }
        if rowsWithoutID > 0 {
            notices.append(
                "Rows with no id (\(rowsWithoutID)) use their position, which changes when rows are added or removed.")
        }
        let orphans = related.unclaimed.filter { !hiddenIDs.contains($0) }.sorted { $0.precedes($1) }.map(\.description)
        if !orphans.isEmpty {
            notices.append(
                "Calendar rows, amenities, rules, room types or feeds name ids that no usable listing has: \(listed(orphans))."
            )
        }
        return notices
    }
}
