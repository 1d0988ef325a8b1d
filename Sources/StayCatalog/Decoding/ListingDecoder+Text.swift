import StayFormats
import StayRules

/// What describes a listing: its titles, its place, its photos and its reviews.
extension ListingDecoder {
    /// Reads a title that is given by language, as an object or with `languages` as JSON text of one. Returns whether it is.
    func addTitles(to listing: inout Listing) -> Bool {
        guard let value = fields[.title]?.value,
            value.kind == .object || (!settings.languages.isEmpty && value.text.first == UInt8(ascii: "{")),
            let object = value.kind == .object ? value : try? parser.parse(value.text),
            let titles = translations(object.children.map { ($0.key.string, $0) })
        else { return false }
        listing[text: .title] = preferred(of: titles)
        listing.titles = titles
        return true
    }

    /// Reads a list of amenities of which some are given by language, or a list for each language. Returns whether it is either.
    func addAmenitiesByLanguage(to listing: inout Listing) -> Bool {
        guard let written = fields[StandardField.amenities]?.value,
            let value = written.isContainer ? written : try? parser.parse(written.text)
        else { return false }
        let amenities: [[(String, Value)]]
        if value.kind == .object {
            let lists = value.children.map { list in list.children.map { (list.key.string, $0) } }
            guard value.children.allSatisfy({ $0.kind == .array }), Set(lists.map(\.count)).count == 1 else {
                return false
            }
            amenities = lists[0].indices.map { place in lists.map { $0[place] } }
        } else {
            amenities = value.children.filter { $0.kind != .null }.map { element in
                let name = element["name"] ?? element
                return name.kind == .object
                    ? name.children.map { ($0.key.string, $0) } : [(settings.textLanguages[0], name)]
            }
        }
        let all = amenities.compactMap(translations)
        guard all.count == amenities.count, all.count <= CatalogLimits.amenities else { return false }
        listing.amenities = all.map(preferred).withoutRepeats
        for names in all where names.count > 1 { listing.amenityNames[preferred(of: names)] = names }
        return true
    }

    /// In the order of their tags, since a database keeps no order of members. Nil unless all are texts by language.
    private func translations(_ members: [(key: String, value: Value)]) -> [Listing.Translation]? {
        var texts: [Listing.Translation] = []
        for (key, member) in members where member.kind != .null {
            guard let tag = LanguageTag(key), member.kind == .string, let text = try? member.string(),
                texts.count < Limits.maxTranslations,
                // Or "url" would pass for one.
                tag.language.count == 2 || !settings.languages.isEmpty
            else { return nil }
            if !member.text.trimmed.isEmpty { texts.append(Listing.Translation(language: tag.text, text: text)) }
        }
        return texts.isEmpty ? nil : texts.sorted { $0.language < $1.language }
    }

    private func preferred(of texts: [Listing.Translation]) -> String {
        (settings.languages + ["en"]).lazy.compactMap { LanguageTag($0)?.choose(among: texts) }.first ?? texts[0].text
    }

    /// The first of its places that is a name, and its city, region and country for a forgiving search.
    func addPlace(to listing: inout Listing, omitted: inout [FieldFault]) {
        let isBlurred = settings.blurMeters > 0
        for match in fields.all(Meaning(StandardField.place)) where match.value.kind != .null {
            guard !CoordinatePair.appears(in: match.value.text), match.value.kind != .object || fields.hasNoRivals
            else { continue }
            do {
                let text = try match.read { value throws(ValueFault) in try value.string() }
                listing[text: .place] =
                    isBlurred || match.source.binding.units.contains(.town) ? StreetAddress.removed(from: text) : text
            } catch {
                omitted.append(error)
            }
            if listing[text: .place] != nil { break }
        }
        for (part, area) in [(ListingPart.city, SearchedField.city), (.region, .region), (.country, .country)]
        where fields.has(Meaning(part)) {
            let names = fields.all(Meaning(part)).map(\.value).filter {
                $0.kind == .string && !$0.isAbsent && $0.text.count <= Limits.maxLabelBytes
                    && !CoordinatePair.appears(in: $0.text)
            }
            // Sorted, since a source's order of fields is no part of its data.
            if !names.isEmpty { listing.areas[area] = names.map(\.text.string).sorted().joined(separator: ", ") }
        }
    }

    func addLinksAndPhotos(to listing: inout Listing, omitted: inout [FieldFault]) {
        for field in [StandardField.imageURL, .listingURL, .descriptionText] {
            guard let text = listing[text: field] else { continue }
            let givesPlaceAway = settings.blurMeters > 0 && text.withBytes(CoordinatePair.appears)
            if givesPlaceAway || text.isEmpty {
                listing[text: field] = nil
            } else if field != .descriptionText {
                listing[text: field] = text.withBytes { Photos.link($0) }
            }
        }
        var photos = Photos()
        do throws(FieldFault) {
            guard let match = fields[.imageURLs], match.value.holdsSomething else { return }
            try match.read { value throws(ValueFault) in try photos.add(list: value, by: lists, parser: parser) }
            photos.add(to: &listing, schema: settings.schema)
        } catch {
            omitted.append(error)
        }
    }

    func addReviews(to listing: inout Listing) {
        guard let list = fields[.reviews]?.value.parsed(by: parser), list.kind == .array else { return }
        let row = lists.fields(of: .reviews)
        var scores = Scores()
        for element in list.children
        where element.kind == .object && (try? row.load(element)) != nil && !lists.worker.hiddenRows.leavesOut(row) {
            scores.add(row, by: markets.usual.notation, scale: settings.ratingScale)
        }
        scores.add(to: &listing)
    }
}
