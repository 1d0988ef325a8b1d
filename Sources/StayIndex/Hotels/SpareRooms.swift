/// For each room beyond the first, the room types of a tile that have so many left.
final class SpareRooms {
    private let hotels: HotelIndex
    private let availability: Availability?
    private let count: Int
    private let isFlexible: Bool
    private let types: MutableBitmap
    private let work: MutableLanes<UInt64>

    /// - Parameter rooms: The most that are asked for.
    init(upTo rooms: Int, during availability: Availability?, in hotels: HotelIndex, scratch: Scratch) {
        self.hotels = hotels
        self.availability = availability
        count = rooms - 1
        isFlexible = availability?.isFlexible ?? false
        types = scratch.column(count: 64 * count)
        work = scratch.lanes()
    }

    func load(_ tile: Tile) {
        let table = hotels.offers
        let layer = hotels.layers(of: tile)[0]
        for further in 0..<count {
            let types = types.lanes(ofWord: further)
            types.fill(with: isFlexible ? 0 : ~0)
            guard let availability else {
                Threshold(table.limits[.roomCount], bound: further + 2, keepsAbove: true, above: work).narrow(
                    types, in: layer)
                continue
            }
            for slot in availability.nightSlots {
                table.days.spareRooms(slot: slot).findRows(above: further, in: table.days.tile(layer), into: work)
                for group in tile.groups {
                    let (known, night) = (types[group: group], work[group: group])
                    types[group: group] = isFlexible ? known | night : known & night
                }
            }
        }
    }

    /// In one word of the loaded tile: on every night or, with flexible dates, on some night.
    @inline(__always)
    subscript(lane lane: Int) -> Words {
        var spares = Words.zero
        for further in 0..<count { spares[further] = types[further &* 64 &+ lane] }
        return spares
    }

    /// On every night of one of the flexible stays.
    @inline(__always)
    func during(stay: Int, inWord word: Int, of tile: Tile) -> Words {
        guard let availability else { return .zero }
        let days = hotels.offers.days
        let dayWord = days.tile(hotels.layers(of: tile)[0]).firstWord + word - tile.firstWord
        var spares = Words(repeating: ~0)
        for slot in availability.nightSlots.part(from: stay, count: availability.request.nights) {
            let planes = days.spareRooms(slot: slot)
            for further in 0..<count { spares[further] &= planes.rows(above: further, inWord: dayWord) }
        }
        return spares
    }
}
