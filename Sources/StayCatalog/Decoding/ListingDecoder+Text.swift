import StayFormats
import StayRules

/// What a listing has for a forgiving search, beside its fields.
extension ListingDecoder {
    /// Reads a title that is given by language, as an object or with `languages` as JSON text of one. Returns whether it is.
    func addTitles(to listing: inout Listing) -> Bool {
        guard let value = fields[.title]?.value,
            value.kind == .object || (!settings.languages.isEmpty && value.text.first == UInt8(ascii: "{")),
            let object = value.kind == .object ? value : try? parser.parse(value.text)
        else { return false }
        var titles: [Listing.Translation] = []
        for member in object.children where member.kind != .null {
            guard let tag = LanguageTag(member.key.string), member.kind == .string, let text = try? member.string(),
                titles.count < Limits.maxTranslations,
                // Or "url" would pass for one.
                tag.language.count == 2 || !settings.languages.isEmpty
            else { return false }
            if !member.text.trimmed.isEmpty { titles.append(Listing.Translation(language: tag.text, text: text)) }
        }
        guard !titles.isEmpty else { return false }
        // A database keeps no order of members, so none counts.
        titles.sort { $0.language < $1.language }
        let preferred = (settings.languages + ["en"]).lazy.compactMap { LanguageTag($0)?.choose(among: titles) }
        listing[text: .title] = preferred.first ?? titles[0].text
        listing.titles = titles
        return true
    }

    /// The city, the region and the country, which may be inside an address.
    func addAreas(to listing: inout Listing) {
        func add(_ value: Value, as area: SearchedField?) {
            guard let area, value.kind == .string, !value.isAbsent, value.text.count <= Limits.maxLabelBytes,
                !CoordinatePair.appears(in: value.text)
            else { return }
            // Sorted, since a source's order of fields is no part of its data.
            listing.areas[area] = [listing.areas[area], value.text.string].compactMap(\.self).sorted().joined(
                separator: ", ")
        }
        var state: Value?
        for (value, source) in fields.members {
            if source.visibility == nil { add(value, as: source.area) } else if source.area != nil { state = value }
            guard source.holdsAreas, value.kind == .object else { continue }
            for member in value.children.prefix(50) where member.key.count <= CatalogLimits.nameBytes {
                add(member, as: SearchedField(areaKey: FieldName.key(member.key.string)))
            }
        }
        // By itself, a state is more often draft or published.
        if let state, !listing.areas.isEmpty { add(state, as: .region) }
    }
}
