/// A point on Earth, in degrees.
public struct Coordinate: Hashable, Codable, Sendable {
    public var latitude: Double
    public var longitude: Double

    public init(latitude: Double, longitude: Double) {
        self.latitude = latitude
        self.longitude = longitude
    }
}

/// The part of a map in view, in degrees.
///
/// `west` above `east` crosses the antimeridian, longitudes past ±180 wrap, and 360° or wider is the whole world.
public struct BoundingBox: Hashable, Codable, Sendable {
    public var west: Double
    public var south: Double
    public var east: Double
    public var north: Double

    public init(west: Double, south: Double, east: Double, north: Double) {
        self.west = west
        self.south = south
        self.east = east
        self.north = north
    }
}
