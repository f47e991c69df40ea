CREATE TABLE customer(id INT PRIMARY KEY, name VARCHAR(40) NOT NULL UNIQUE, region VARCHAR(10));
CREATE TABLE product(id INT PRIMARY KEY, title VARCHAR(40), price DECIMAL(8, 2) CHECK (price > 0));
CREATE TABLE sale(id INT PRIMARY KEY, customer INT REFERENCES customer, product INT REFERENCES product,
    quantity INT, sold DATE);
CREATE INDEX sale_by_date ON sale(sold);
INSERT INTO customer SELECT x, 'customer ' || x, CASE MOD(x, 3) WHEN 0 THEN 'north' WHEN 1 THEN 'south' ELSE 'east' END
    FROM SYSTEM_RANGE(1, 200);
INSERT INTO product SELECT x, 'product ' || CHAR(65 + MOD(x, 26)) || x, 1 + MOD(x * 37, 500) / 4.0
    FROM SYSTEM_RANGE(1, 100);
INSERT INTO sale SELECT x, 1 + MOD(x * x + x / 7, 200), 1 + MOD(x * 13, 100), 1 + MOD(x, 7),
    DATEADD(DAY, MOD(x * 11, 365), DATE '2020-01-01') FROM SYSTEM_RANGE(1, 4000);
SELECT COUNT(*) FROM sale;
SELECT region, COUNT(DISTINCT c.id), SUM(quantity * price) FROM sale s JOIN customer c ON c.id = s.customer
    JOIN product p ON p.id = s.product GROUP BY region ORDER BY region;
SELECT MONTH(sold) m, SUM(quantity), RANK() OVER (ORDER BY SUM(quantity) DESC) FROM sale GROUP BY m ORDER BY m;
SELECT name FROM customer c WHERE (SELECT SUM(quantity) FROM sale WHERE customer = c.id) > 90 ORDER BY name LIMIT 5;
SELECT UPPER(title), price FROM product WHERE title REGEXP '[A-C][0-9]+$' ORDER BY price DESC, id LIMIT 5;
SET AUTOCOMMIT OFF;
UPDATE sale SET quantity = quantity * 2 WHERE sold < DATE '2020-02-01';
SAVEPOINT doubled;
DELETE FROM sale WHERE MOD(id, 10) = 0;
ROLLBACK TO SAVEPOINT doubled;
COMMIT;
SELECT COUNT(*), SUM(quantity), MAX(sold) FROM sale;
WITH RECURSIVE collatz(n) AS (SELECT 27 UNION ALL
    SELECT CASE MOD(CAST(n AS INT), 2) WHEN 0 THEN CAST(n AS INT) / 2 ELSE 3 * CAST(n AS INT) + 1 END
    FROM collatz WHERE CAST(n AS INT) > 1) SELECT COUNT(*) FROM collatz;
