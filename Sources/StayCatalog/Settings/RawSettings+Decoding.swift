import StayFormats
import StayModel
import StayRules
import StaySupport

extension RawSettings {
    func schema() throws(FormatError) -> Schema {
        _ = try read(.stayedgeFormat) { value throws(ValueFault) in try value.version(upTo: CatalogLimits.formatVersion)
        }
        let schema = try read(.attributes, AttributeSetting.schema) ?? Schema()
        return try read(.ranking) { value throws(ValueFault) in try RankingSetting.schema(schema, for: value) }
            ?? schema
    }

    /// Nil unless it is said.
    func endDates() throws(FormatError) -> EndDates? {
        try read(.inclusiveEndDates) { value throws(ValueFault) in
            guard !value.text.spells("all") else { return .allInclusive }
            guard let truth = value.truth else { throw ValueFault(value, #"is not true, false or "all""#) }
            return truth ? .inclusive : .exclusive
        }
    }

    func blocksDatesAlone() throws(FormatError) -> Bool? {
        try read(.datesAlone) { value throws(ValueFault) in
            guard value.text.spells("blocked") || value.text.spells("ignored") else {
                throw ValueFault(value, #"is not "blocked" or "ignored""#)
            }
            return value.text.spells("blocked")
        }
    }

    func blurMeters() throws(FormatError) -> Int {
        try read(.blurMeters) { value throws(ValueFault) in try Notation().count(value, in: 0...Limits.maxBlurMeters) }
            ?? 0
    }

    /// In seconds. Nil if a feed may be of any age.
    func feedMaxAge() throws(FormatError) -> Int? {
        let hours = try read(.feedMaxAgeHours) { value throws(ValueFault) in
            try Notation().count(value, in: 0...Limits.maxCount)
        }
        return hours == 0 ? nil : (hours ?? 48) * 3600
    }

    func currency() throws(FormatError) -> Currency? {
        try read(.currency) { value throws(ValueFault) in
            let text = value.text.trimmed.string
            guard value.kind == .string, let currency = CurrencyMark(text)?.usualCurrency ?? Currency(code: text) else {
                throw ValueFault(value, "is not a three-letter ISO 4217 code, such as USD or EUR")
            }
            return currency
        }
    }

    func publish() throws(FormatError) -> [String] {
        try read(.publish) { value throws(ValueFault) in
            guard value.kind == .array else {
                return try value.string().split(separator: ",").map { String($0.drop { $0 == " " }) }
            }
            return try value.children.map { name throws(ValueFault) in try name.string() }
        } ?? []
    }

    func isOn(_ name: Name) throws(FormatError) -> Bool {
        try read(name) { value throws(ValueFault) in try value.flag() } ?? false
    }

    /// The problem of a catalog that wants its locations blurred but does not say so in a way that counts.
    /// - Parameter fields: Those of its listings.
    func unheededBlur(fields: [String]) -> CatalogProblem? {
        guard !has(.blurMeters) else { return nil }
        let hasKey = (try? read(.blurKey) { !$0.isAbsent }) == true
        guard
            let name = strayBlur?.name ?? fields.first(where: BlurNames.isNearlyBlurMeters)
                ?? (hasKey ? "blurKey" : nil)
        else { return nil }
        let written = strayBlur.flatMap { Int(String(decoding: $0.json, as: UTF8.self)) }
        let meters = written.flatMap { (50...Limits.maxBlurMeters).contains($0) ? $0 : nil } ?? 500
        return CatalogProblem(
            source: "settings", field: name,
            detail: "only the setting blurMeters blurs locations; put it beside the listings or in a config file: "
                + ConfigValue.setting("blurMeters", meters).description, outcome: .unlocated)
    }

    func decode(currency: Currency, schema: Schema) throws(FormatError) -> CatalogSettings {
        let notation = Notation(currency: currency)
        var settings = CatalogSettings()
        settings.currency = currency
        settings.schema = schema
        settings.serviceFee =
            try read(.serviceFeePercent) { value throws(ValueFault) in try notation.percent(value) } ?? .zero
        settings.ratingScale = try read(.ratingScale) { value throws(ValueFault) in
            guard let scale = Rating(try notation.small(value)), scale.millionths > 0 else {
                throw ValueFault(value, "is not above 0 and at most \(Limits.maxRating)")
            }
            return scale
        }
        settings.timeZone = try read(.timeZone) { value throws(ValueFault) in
            guard let zone = TimeZoneRules(named: try value.string()) else {
                throw ValueFault(value, "is not a time zone, such as Europe/Rome")
            }
            return zone
        }
        settings.today = try read(.today) { value throws(ValueFault) in
            guard let day = CalendarDay(value.text.string) else {
                throw ValueFault(value, "is not a day, as YYYY-MM-DD")
            }
            return day
        }
        settings.blurMeters = try blurMeters()
        settings.blurKey = try read(.blurKey) { value throws(ValueFault) in try value.string() }
        _ = try read(.ranking) { value throws(ValueFault) in try RankingSetting.read(value, into: &settings) }
        settings.languages = try read(.languages, Self.languages) ?? []
        settings.synonyms = try read(.synonyms, Self.synonyms) ?? []
        settings.wishes = try read(.wishes, Self.wishes) ?? []
        try addPriceSettings(to: &settings)
        return settings
    }
}

extension Value {
    func version(upTo newest: Int) throws(ValueFault) -> Int {
        let version = try Notation().count(self, in: 1...Limits.maxCount)
        guard version <= newest else {
            throw ValueFault(
                "version \(version) is newer than this stayedge reads (\(newest)); upgrade stayedge"
            )
        }
        return version
    }
}
