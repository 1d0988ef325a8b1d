"""The views and configs in Examples, on small tables that have the columns which those systems have."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bookings import search, succeed
from harness import ROOT

VIKBOOKING = """
    CREATE TABLE @rooms (id int PRIMARY KEY, name text, smalldesc text, img text, idcarat text,
        avail tinyint(1) DEFAULT 1, units int, fromadult int DEFAULT 1, toadult int, fromchild int DEFAULT 0,
        tochild int DEFAULT 1, mintotpeople int DEFAULT 1, totpeople int);
    CREATE TABLE @characteristics (id int, name text);
    CREATE TABLE @prices (id int, name text, idiva int, minlos int, closingd text);
    CREATE TABLE @iva (id int, aliq decimal(12, 3));
    CREATE TABLE @config (param text, setting text);
    CREATE TABLE @dispcost (id serial, idroom int, days int, idprice int, cost decimal(12, 2));
    CREATE TABLE @adultsdiff (idroom int, adults int, chdisc int, valpcent int, value decimal(12, 2), pernight int);
    CREATE TABLE @seasons (id serial, type int, val_pcent int, diffcost decimal(12, 3), `from` int, `to` int,
        idrooms text, idprices text, wdays text, year int, checkinincl int DEFAULT 0, promo int DEFAULT 0,
        losoverride text, roundmode text, occupancy_ovr text);
    CREATE TABLE @restrictions (month int, dfrom int, dto int, minlos int, maxlos int, multiplyminlos int, allrooms int,
        idrooms text, wday int, ctad text, ctdd text);
    CREATE TABLE @busy (idroom int, checkin int, realback int);
    CREATE TABLE @tmplock (idroom int, checkin int, realback int, `until` int);
    INSERT INTO @rooms (id, name, idcarat, units, toadult, totpeople) VALUES (1, 'Cottage', '1;', 2, 3, 4);
    INSERT INTO @characteristics VALUES (1, 'Sauna'), (2, 'Pool');
    INSERT INTO @prices VALUES (1, 'Standard', 1, 0, NULL);
    INSERT INTO @iva VALUES (1, 10);
    INSERT INTO @config VALUES ('ivainclusa', '1');
    INSERT INTO @dispcost (idroom, days, idprice, cost) VALUES (1, 3, 1, 330), (1, 4, 1, 400), (1, 7, 1, 600);
    INSERT INTO @adultsdiff VALUES (1, 3, 1, 2, 15, 0);
"""
QLOAPPS = """
    CREATE TABLE @htl_branch_info (id int, latitude decimal(10, 8), longitude decimal(11, 8), active tinyint(1));
    CREATE TABLE @htl_branch_info_lang (id int, id_lang int, hotel_name text, short_description text);
    CREATE TABLE @htl_branch_features (id_hotel int, feature_id int);
    CREATE TABLE @htl_features_lang (id int, id_lang int, name text);
    CREATE TABLE @feature_product (id_feature int, id_product int);
    CREATE TABLE @feature_lang (id_feature int, id_lang int, name text);
    CREATE TABLE @address (id_hotel int, id_country int, id_state int, city text, deleted int);
    CREATE TABLE @tax_rule (id_tax_rules_group int, id_country int, id_state int, id_tax int);
    CREATE TABLE @tax (id_tax int, rate decimal(10, 3), active int);
    CREATE TABLE @product (id_product int, price decimal(20, 6), id_tax_rules_group int, active int, show_at_front int,
        auto_add_to_cart int, price_calculation_method int);
    CREATE TABLE @product_lang (id_product int, id_lang int, name text);
    CREATE TABLE @htl_room_type (id_product int, id_hotel int, max_guests int, max_adults int, max_children int,
        min_los int, max_los int);
    CREATE TABLE @htl_room_type_service_product (id_product int, id_element int, element_type int);
    CREATE TABLE @htl_room_type_service_product_price (id_product int, id_element int, element_type int,
        price decimal(20, 6), id_tax_rules_group int);
    CREATE TABLE @htl_room_information (id int, id_product int, id_hotel int, id_status int);
    CREATE TABLE @htl_room_disable_dates (id_room int, date_from date, date_to date);
    CREATE TABLE @htl_booking_detail (id_hotel int, id_product int, id_room int, date_from datetime, date_to datetime,
        id_status int DEFAULT 1, check_out datetime, is_refunded int DEFAULT 0, is_back_order int DEFAULT 0);
    CREATE TABLE @htl_room_type_feature_pricing (id_feature_price int, id_product int, date_from date, date_to date,
        date_selection_type int, is_special_days_exists int, special_days text, impact_way int, impact_type int,
        impact_value decimal(20, 6), active int DEFAULT 1, id_cart int DEFAULT 0);
    CREATE TABLE @htl_room_type_feature_pricing_group (id_feature_price int, id_group int);
    CREATE TABLE @htl_room_type_restriction_date_range (id_rt_restriction int, id_product int, min_los int, max_los int,
        date_from date, date_to date);
    INSERT INTO @htl_branch_info VALUES (1, 0, 0, 1);
    INSERT INTO @htl_branch_info_lang VALUES (1, 1, 'Aurora', '');
    INSERT INTO @address VALUES (1, 17, 0, 'Bath', 0);
    INSERT INTO @tax_rule VALUES (1, 17, 0, 1);
    INSERT INTO @tax VALUES (1, 20, 1);
    INSERT INTO @product VALUES (1, 100, 1, 1, 1, 0, 1), (2, 10, 1, 1, 0, 1, 1);
    INSERT INTO @product_lang VALUES (1, 1, 'Double'), (2, 1, 'Booking fee');
    INSERT INTO @htl_room_type VALUES (1, 1, 2, 2, 0, 1, 0);
    INSERT INTO @htl_room_type_service_product VALUES (2, 1, 2);
    INSERT INTO @htl_room_information VALUES (1, 1, 1, 1), (2, 1, 1, 3), (3, 1, 1, 2);
    INSERT INTO @htl_room_disable_dates VALUES (2, '2031-08-01', '2031-08-02');
    INSERT INTO @htl_booking_detail (id_hotel, id_product, id_room, date_from, date_to)
        VALUES (1, 1, 1, '2031-08-02', '2031-08-03');
    INSERT INTO @htl_room_type_feature_pricing VALUES
        (1, 1, '2031-07-01', '2031-07-31', 1, 1, '["sat"]', 2, 1, 50, 1, 0),
        (2, 1, '2031-07-01', '2031-07-04', 1, 0, '', 2, 1, 20, 1, 0),
        (3, 1, '2031-07-05', '2031-07-31', 1, 0, '', 1, 1, 10, 1, 0);
    INSERT INTO @htl_room_type_feature_pricing_group VALUES (1, 1), (2, 1), (3, 1);
"""


def installed(mysql, name, tables, prefix):
    """Returns a function that gives the totals of a stay."""
    example = ROOT / "Examples" / name
    mysql.run(tables.replace("@", prefix) + (example / "views.sql").read_text())
    url, config = mysql.account("SELECT, SHOW VIEW"), ["--config", example / "stayedge.json"]
    succeed("check", url, *config)

    def totals(arrival, nights, party="adults=2"):
        query = f"checkIn={arrival}&checkOut={arrival + timedelta(nights)}&{party}"
        return [listing["quote"]["total"] for listing in search(url, query, *config)["listings"]]

    return totals


def test_vikbooking(mysql):
    totals = installed(mysql, "VikBooking", VIKBOOKING, "wp_vikbooking_")
    rome = ZoneInfo("Europe/Rome")
    today = datetime.now(rome).date()
    # A day whose week has no leap day and no New Year in it.
    day = next(day for day in (today + timedelta(n) for n in range(7, 300)) if 3 <= day.month <= 10)

    def at(days, hour):
        return int(datetime.combine(day + timedelta(days), time(hour), rome).timestamp())

    assert (totals(day, 3), totals(day, 5), totals(day, 7, "adults=3")) == ([330], [], [690])
    assert totals(day, 3, "occupancy=2-6") == [330]

    second = (day.replace(year=2031) - date(2031, 1, 1)).days * 86400
    mysql.run(f"""
        INSERT INTO wp_vikbooking_seasons (type, val_pcent, diffcost, `from`, `to`, idrooms) VALUES
            (1, 2, 20, {second}, {second + 86400}, '-1-,'), (1, 1, 5, {second}, {second + 86399}, '-1-,');
        UPDATE wp_vikbooking_config SET setting = '0';
        INSERT INTO wp_vikbooking_busy VALUES (1, {at(4, 12)}, {at(6, 10)});
        INSERT INTO wp_vikbooking_tmplock VALUES (1, {at(5, 12)}, {at(6, 10)}, UNIX_TIMESTAMP() + 600),
            (1, {at(4, 12)}, {at(5, 10)}, UNIX_TIMESTAMP() - 600);
        INSERT INTO wp_vikbooking_restrictions VALUES (0, {at(1, 0)}, {at(2, 0)}, 4, 0, 0, 1, '', NULL, NULL, NULL)""")
    assert totals(day, 4) == [489.5]
    assert (totals(day + timedelta(1), 3), totals(day + timedelta(1), 4), totals(day, 7)) == ([], [462], [])


def test_qloapps(mysql):
    totals = installed(mysql, "QloApps", QLOAPPS, "qlo_")
    # Friday ends a season of 20% more, Saturday has 50% more, and Sunday 10% less.
    assert totals(date(2031, 7, 4), 3) == [(120 + 150 + 90 + 10) * 1.2]
    # Each night has a room free, but not the same one.
    assert [totals(date(2031, 8, day), nights) for day, nights in [(1, 1), (2, 1), (1, 2)]] == [[132], [132], []]
