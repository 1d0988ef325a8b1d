/// Where the records of a JSON file are, and what stands around them. Finding out takes one quick pass.
package struct JSONOutline {
    package enum Shape: Equatable {
        /// One array, or an object of records by their ids.
        case array
        /// One object.
        case object
        /// An object on each line: JSON Lines.
        case lines
        /// Objects one after another, each over several lines.
        case sequence
    }

    private static let deepestArray = 3
    private static let mostNames = 256

    package private(set) var shape = Shape.object
    /// For an object: the paths to its arrays that start with an object or are empty, in order.
    package private(set) var arrays: [[String]] = []
    /// For an object: the names of its members.
    package private(set) var names: [String] = []
    /// For an object: the text of the members that were asked for, in it or in the objects around its arrays.
    package private(set) var kept: [(path: [String], text: [UInt8])] = []
    private var keptBytes = 0

    package init(_ store: some ByteStore, encoding: String? = nil, keeping isKept: (String) -> Bool) throws {
        let splitter = JSONSplitter(try TextSource(store, encoding: encoding))
        if try splitter.isAt("[") {
            shape = .array
        } else if try Self.isLines(JSONSplitter(TextSource(store, encoding: encoding))) {
            shape = .lines
        } else {
            try exploreMembers(splitter, at: [], keeping: isKept)
            if arrays == [[]] { self = JSONOutline(shape: .array) }
            if try splitter.isAt("{") {
                self = JSONOutline(shape: .sequence)
            } else if try splitter.peek() != nil {
                throw try splitter.unexpected("the end of the file")
            }
        }
    }

    private init(shape: Shape) { self.shape = shape }

    /// Looks at the first two lines only, and does not need the first to be valid.
    private static func isLines(_ splitter: JSONSplitter) -> Bool {
        guard let end = try? splitter.skipLine(), !"{[,:".utf8.contains(end), (try? splitter.isAt("{")) == true
        else { return false }
        return end == UInt8(ascii: "}") || (try? splitter.skipLine()) == UInt8(ascii: "}")
    }

    private mutating func explore(_ splitter: JSONSplitter, at path: [String], keeping isKept: (String) -> Bool) throws
    {
        if path.last.map(isKept) == true, path.count == 1 || kept.count < Self.mostNames {
            kept.append((path, Array(try splitter.nextValue())))
            keptBytes += kept[kept.count - 1].text.count
            guard keptBytes <= FormatLimits.recordBytes, kept.count <= 2 * Self.mostNames else {
                throw FormatError(
                    "its settings are past the limit of \(FormatLimits.recordBytes >> 20) MiB, or are repeated")
            }
        } else if try splitter.isAt("[") {
            var holdsObjects: Bool?
            try splitter.forEachElement {
                let isObject = try splitter.nextValue().first == UInt8(ascii: "{")
                holdsObjects = holdsObjects == true || isObject
            }
            if holdsObjects != false, arrays.count < Self.mostNames { arrays.append(path) }
        } else if path.count < Self.deepestArray, try splitter.isAt("{") {
            try exploreMembers(splitter, at: path, keeping: isKept)
        } else {
            _ = try splitter.nextValue()
        }
    }

    /// An object of nothing but objects is a list of them by id, as Firebase keeps one, if their names are like ids.
    private mutating func exploreMembers(_ splitter: JSONSplitter, at path: [String], keeping isKept: (String) -> Bool)
        throws
    {
        let before = self
        var (count, ids, objects) = (0, 0, 0)
        try splitter.forEachMember { name in
            let isObject = try splitter.isAt("{")
            let isID = name.utf8.contains { $0.isDigit || $0 == UInt8(ascii: "-") }
            // Past a few, nothing inside them is of interest.
            let isKnown = count == objects && ids >= 16 && isObject
            (count, ids, objects) = (count + 1, ids + (isID ? 1 : 0), objects + (isObject ? 1 : 0))
            if path.isEmpty, names.count < Self.mostNames { names.append(name) }
            if isKnown {
                _ = try splitter.nextValue()
            } else {
                try explore(splitter, at: path + [name], keeping: isKept)
            }
        }
        let isNamedSo = path.last == "listings"
        guard count > 0, count == objects, ids * 2 > count || isNamedSo, before.arrays.count < Self.mostNames else {
            return
        }
        self = before
        arrays.append(path)
    }
}
