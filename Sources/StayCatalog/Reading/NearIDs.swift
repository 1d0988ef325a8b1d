import StayModel
import StayRules

/// Finds the listing that a booking or a feed was meant for, where its id is not quite any listing's: `Mill` for `mill`,
/// `007` for 7, the listing's title, or a feed's name with more beside the id, as in `7-airbnb` and `7 (1)`.
struct NearIDs {
    /// The ids that other rows name, by their letters and digits, where they have more than those.
    private var variants: [String: [ListingID]] = [:]
    private var hasTexts = false
    private let related: RelatedRows
    private let isIgnored: (String) -> Bool

    init(among related: RelatedRows, feeds: Feeds, ignoring isIgnored: @escaping (String) -> Bool) {
        self.related = related
        self.isIgnored = isIgnored
        for case .string(let text) in related.unclaimed {
            hasTexts = true
            if case let key = Self.key(text), key != text { variants[key, default: []].append(.string(text)) }
        }
        for case .string(let name) in feeds.files.map(\.id).withoutRepeats {
            let breaks = name.indices.filter { !name[$0].isLetter && !name[$0].isNumber }
            for key in Set(breaks.flatMap { [name[..<$0], name[$0...]] }.map { Self.key(String($0)) }) {
                variants[key, default: []].append(.string(name))
            }
        }
    }

    /// Those that are not claimed so far. A later listing may yet have one.
    func ids(near listing: Listing) -> [ListingID] {
        var keys: [String] = []
        if case .string(let text) = listing.id {
            keys = [Self.key(text)]
        } else if hasTexts {
            keys = [listing.id.description]
        }
        if hasTexts, let title = listing[text: .title].map(Self.key), title.contains(where: \.isLetter) {
            keys.append(title)
        }
        return keys.filter { !$0.isEmpty }.flatMap { [.string($0)] + variants[$0, default: []] }.withoutRepeats.filter {
            related.mattersForDates($0) && !isIgnored($0.description)
        }
    }

    /// The likeliest ids that it might be meant for.
    static func otherSpellings(of id: ListingID) -> [ListingID] {
        [key(id.description), id.description.lowercased()].map(ListingID.string).filter { $0 != id }
    }

    private static func key(_ text: String) -> String {
        let key = FieldName.key(text)
        return key.count > 1 && key.allSatisfy(\.isNumber)
            ? String(key.dropLast().drop { $0 == "0" } + key.suffix(1)) : key
    }
}
