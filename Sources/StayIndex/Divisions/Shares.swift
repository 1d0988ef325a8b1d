import StayModel
import StayRules

/// Every part of one party, where children whom no price tells apart count as alike.
///
/// Parts are numbered so that the number of two together is the sum of theirs.
final class Shares {
    struct Part: BitwiseCopyable {
        /// Six bits for each kind: the adults, each class of children, and the pets, which stay together.
        var counts: UInt128 = 0
        var guests = 0
    }

    /// A part that can have a room: it has an adult.
    struct Share {
        let part: Int
        let party: Party
    }

    private static let topBits = (0..<21).reduce(UInt128.zero) { $0 | 32 << (6 * $1) }

    let parts: [Part]
    /// The smallest first.
    private(set) var all: [Share] = []
    private let party: Party
    /// The ages of each class, or one empty class for children of unknown ages.
    private let classes: [ArraySlice<Int>]
    private let headroom: UInt128

    /// - Parameter borders: A bit for each age that some price tells from the one below.
    /// - Parameter largest: The most guests that one room is to have.
    init(of party: Party, borders: UInt32, largest: Int) {
        let ages = party.childAges
        func band(_ age: Int) -> Int { (borders >> (age + 1)).nonzeroBitCount }
        let starts = ages.indices.filter { $0 == 0 || band(ages[$0]) != band(ages[$0 - 1]) }
        self.party = party
        classes = ages.isEmpty ? [[]] : zip(starts, starts.dropFirst() + [ages.count]).map { ages[$0..<$1] }
        let sizes = [party.adults] + (ages.isEmpty ? [party.children] : classes.map(\.count)) + [party.hasPets ? 1 : 0]
        parts = sizes.enumerated().reduce([Part()]) { fewer, kind in
            (0...kind.element).flatMap { count in
                let guests = kind.offset == sizes.count - 1 ? 0 : count
                return fewer.map {
                    Part(counts: $0.counts | UInt128(count) << (6 * kind.offset), guests: $0.guests + guests)
                }
            }
        }
        headroom = Self.topBits - (Self.topBits >> 5) - parts[parts.count - 1].counts
        all = parts.indices.filter { parts[$0].counts & 63 > 0 && parts[$0].guests <= largest }
            .sorted { (parts[$0].guests, $0) < (parts[$1].guests, $1) }
            .map { Share(part: $0, party: parties(of: [$0])[0]) }
    }

    var whole: Int { parts.count - 1 }

    /// Whether the party has enough of every kind for both.
    @inline(__always)
    func fit(_ first: UInt128, _ second: UInt128) -> Bool { (first &+ second &+ headroom) & Self.topBits == 0 }

    /// Gives each child to one of some parts that fit together.
    func parties(of numbers: [Int]) -> [Party] {
        var left = classes
        return numbers.map { number in
            func count(_ kind: Int) -> Int { Int(parts[number].counts >> (6 * kind) & 63) }
            let pets = count(classes.count + 1) * party.pets
            guard !party.childAges.isEmpty else {
                return Party(guests: parts[number].guests, children: count(1), pets: pets)
            }
            var ages: [Int] = []
            for kind in left.indices {
                ages += left[kind].prefix(count(kind + 1))
                left[kind].removeFirst(count(kind + 1))
            }
            return Party([Occupancy(adults: count(0), childAges: ages)], pets: pets)
        }
    }
}

extension ListedRules {
    /// A bit for each age that one of these tells from the one below.
    var ageBorders: UInt32 {
        let firsts = childPrices.map { $0.maxAge + 1 } + (fees + taxes).compactMap(\.fromAge)
        return firsts.reduce(0) { $0 | 1 << $1 }
    }
}
