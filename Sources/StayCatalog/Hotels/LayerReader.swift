import StayFormats
import StayModel
import StayRules

/// A room type or a rate plan as its source gives it, with the names of others yet to be looked up.
struct DraftLayer {
    var listing: Listing
    /// For messages: `roomTypes[2]`, or its table and row.
    var place: String
    var calendar = DraftCalendar()
    /// The room types that a plan lists.
    var covered: [ListingID]?
    /// Faults that cost only their field.
    var omitted: [FieldFault] = []
    /// The rooms that a room type names.
    var units: [ListingID] = []
    /// Those that a room type lists as its own.
    var plans: [DraftLayer] = []
}

/// Reads the room types or the rate plans of hotels, from inside a listing or from a table of their own.
final class LayerReader {
    let kind: PartKind
    let fields: FieldMap
    private let decoder: ListingDecoder
    private let lists: ListDecoders
    private let publisher: Publisher
    private let plans: () -> LayerReader
    private let parser = JSONParser()
    private let idParser = JSONParser()

    init(_ part: MappedPart, in reading: Reading) {
        kind = part.mapping.kind
        lists = reading.lists
        publisher = reading.publisher
        plans = { [unowned reading] in reading.layerReader(.ratePlans) }
        fields = FieldMap(part, schema: reading.plan.settings.schema)
        decoder = ListingDecoder(fields: fields, lists: lists, markets: reading.decoder.markets, plan: reading.plan)
    }

    /// Reads a list, which may be JSON text as in a table's cell.
    func layers(in list: FieldMap.Match, market: MarketReader) throws(FieldFault) -> [DraftLayer] {
        guard !list.value.isAbsent else { return [] }
        let name = list.source.path
        guard case let elements = list.value.parsed(by: parser), elements.kind == .array else {
            throw FieldFault(field: name, detail: "it is not a list of \(kind.noun)s")
        }
        var layers: [DraftLayer] = []
        for element in elements.children {
            try add(element, at: "\(name)[\(layers.count)]", to: &layers, market: market)
        }
        return layers
    }

    func add(_ record: Value, at place: String, to layers: inout [DraftLayer], market: MarketReader) throws(FieldFault)
    {
        func located(_ fault: FieldFault) -> FieldFault {
            FieldFault(field: place + (fault.field.map { ".\($0)" } ?? ""), detail: fault.detail)
        }
        do throws(FieldFault) {
            guard layers.count < kind.layerLimit else {
                throw FieldFault(field: nil, detail: "it is past the limit of \(kind.layerLimit) \(kind.noun)s")
            }
            var layer = try layer(record, at: place, number: layers.count + 1, market: market)
            layer.omitted = layer.omitted.map(located)
            layer.calendar.faults = layer.calendar.faults.map { EntryFault(fault: located($0.fault)) }
            layers.append(layer)
        } catch {
            throw located(error)
        }
    }

    private func layer(_ record: Value, at place: String, number: Int, market: MarketReader) throws(FieldFault)
        -> DraftLayer
    {
        guard record.kind == .object else {
            throw FieldFault(field: nil, detail: ValueFault(record, "is not a \(kind.noun)").detail)
        }
        do { try fields.load(record) } catch { throw FieldFault(field: nil, detail: error.description) }
        if let stated = fields[ListingPart.currency],
            try decoder.markets.reader(for: fields).currency != market.currency
        {
            throw FieldFault(
                field: stated.source.path, detail: "it is not the listing's currency, \(market.currency.code)")
        }
        let id = try fields[.id].flatMap { $0.value.isAbsent ? nil : $0 }.map { match throws(FieldFault) in
            try Self.id(match.value, in: match)
        }
        var omitted: [FieldFault] = []
        // It is not for sale, and is no reason to leave out its hotel.
        if let fault = faultOfOffers(in: market) {
            var closed = Listing(layer: id ?? .integer(Int64(number)))
            closed[flag: .active] = false
            return DraftLayer(listing: closed, place: place, omitted: [fault])
        }
        var listing = try decoder.layer(id: id ?? .integer(Int64(number)), in: market, omitted: &omitted)
        decoder.addAttributes(to: &listing) { omitted.append($0) }
        decoder.addOtherAmenities(to: &listing)
        listing.extras = publisher.extras(of: fields, keepsNulls: false, omitted: &omitted)
        // Only a no is kept, so that an active plan cannot put a closed room type back on sale.
        listing[flag: .active] = lists.worker.hiddenRows.hides(fields) || listing[flag: .active] == false ? false : nil
        if listing[flag: .active] != false { lists.worker.raiseQuestions(in: fields) }

        var layer = DraftLayer(listing: listing, place: place, omitted: omitted)
        layer.covered = try names(in: .roomTypes)
        try addUnits(to: &layer, by: market.notation)
        if let code = promoCode { layer.listing.book.code = PromoCode(code.value.text.string) }
        layer.calendar = lists.calendar(in: fields, notation: market.notation)
        try decoder.applyUnitsAndDays(to: &layer.listing, calendar: &layer.calendar, by: market.notation)
        lists.worker.settlePrecedence(in: &layer.calendar.entries)
        if kind == .roomTypes, let list = fields[.ratePlans] {
            layer.plans = try plans().layers(in: list, market: market)
        }
        return layer
    }

    private var promoCode: FieldMap.Match? { fields[.promoCode].flatMap { $0.value.holdsSomething ? $0 : nil } }

    /// What keeps just this room type or plan from being sold. It never quotes a code.
    private func faultOfOffers(in market: MarketReader) -> FieldFault? {
        if let capacity = fields[StandardField.guests], capacity.value.text.spells("0") {
            return FieldFault(field: capacity.source.path, detail: "this \(kind.noun) holds no guest")
        }
        if let code = promoCode,
            code.value.isContainer || code.value.text.count > SearchLimits.maxPromoCodeBytes
                || PromoCode(code.value.text.string) == nil
        {
            return FieldFault(
                field: code.source.path,
                detail: "it is not text of up to \(SearchLimits.maxPromoCodeBytes) bytes with a letter or a digit")
        }
        do { _ = try decoder.price(by: market.values, isNeeded: false) } catch { return error }
        return nil
    }

    /// A number is just their count.
    private func addUnits(to layer: inout DraftLayer, by notation: Notation) throws(FieldFault) {
        guard let match = fields[.units], match.value.holdsSomething else { return }
        if let count = try? notation.count(match.value, in: 0...Limits.maxRoomCount),
            !match.value.text.contains(UInt8(ascii: ","))
        {
            layer.listing[.roomCount] = layer.listing[.roomCount] ?? count
            return
        }
        layer.units = try names(in: .units)?.withoutRepeats ?? []
        guard layer.units.count <= Limits.maxUnits else {
            throw FieldFault(field: match.source.path, detail: "it is past the limit of \(Limits.maxUnits) units")
        }
        if !layer.units.isEmpty { layer.listing[.roomCount] = layer.units.count }
    }

    /// A list of ids or of records that have one, JSON text of such a list, ids between commas, or one id.
    private func names(in part: ListingPart) throws(FieldFault) -> [ListingID]? {
        guard let match = fields[part], !match.value.isAbsent else { return nil }
        let list = match.value.kind == .string ? (try? idParser.parse(match.value.text)) ?? match.value : match.value
        guard list.kind != .string else {
            return list.text.string.split(separator: ",").map { .string(String($0).withBytes { $0.trimmed.string }) }
        }
        return try (list.kind == .array ? Array(list.children) : [list]).map { id throws(FieldFault) in
            try Self.id(id["id"] ?? id["name"] ?? id["number"] ?? id, in: match)
        }
    }

    private static func id(_ value: Value, in match: FieldMap.Match) throws(FieldFault) -> ListingID {
        do { return try value.listingID(isUntyped: false) } catch {
            throw FieldFault(field: match.source.path, detail: error.detail)
        }
    }
}
