// swift-tools-version: 6.0

import PackageDescription

// In a package of your own, write stayedge's git URL here. CI sets the variable to that of a clone.
let stayedge: Package.Dependency =
    Context.environment["STAYEDGE_GIT_URL"].map { .package(url: $0, branch: "main") }
    ?? .package(name: "stayedge", path: "../..")

let package = Package(
    name: "PartnerAPI",
    dependencies: [stayedge],
    targets: [
        .target(name: "PartnerAPI", dependencies: [.product(name: "StayKit", package: "stayedge")]),
        .executableTarget(name: "partner-server", dependencies: ["PartnerAPI"]),
        .testTarget(
            name: "PartnerAPITests",
            dependencies: ["PartnerAPI", .product(name: "StayKitTesting", package: "stayedge")]),
    ]
)
