// Closures, prototypes, arrays, strings, regular expressions, JSON, exceptions, generators and calls into Java.
function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
print("fibonacci", fibonacci(21));

var roll = (function (state) {
    return function (sides) { return (state = state * 16807 % 2147483647) % sides; };
})(42);

function Account(owner) { this.owner = owner; this.history = []; }
Account.prototype.post = function (amount) { this.history.push(amount); };
Object.defineProperty(Account.prototype, "balance", {
    get: function () { return this.history.reduce(function (a, b) { return a + b; }, 0); }
});

var accounts = {};
for (var i = 0; i < 5000; i++) {
    var owner = "owner" + roll(200);
    (accounts[owner] || (accounts[owner] = new Account(owner))).post(roll(2000) - 900);
}
var ranking = Object.keys(accounts).map(name => ({name: name, balance: accounts[name].balance}))
    .sort((a, b) => b.balance - a.balance || (a.name < b.name ? -1 : 1));
var json = JSON.stringify(ranking);
print(json.length, JSON.stringify(JSON.parse(json).slice(0, 3)));
print(json.replace(/"name":"owner(\d+)"/g, (all, digits) => digits.split("").reverse().join("")).substring(0, 90));

var composite = [], primes = [];
for (var n = 2; n < 20000; n++) {
    if (composite[n]) continue;
    primes.push(n);
    for (var multiple = n * n; multiple < 20000; multiple += n) composite[multiple] = true;
}
print("primes", primes.length, primes.slice(-3));

function* squares(limit) { for (var i = 1; i <= limit; i++) yield i * i; }
var reciprocals = 0;
for (var square of squares(2000)) reciprocals += 1 / square;
print("pi", Math.sqrt(6 * reciprocals).toFixed(6));

var caught = 0;
for (i = 0; i < 200; i++) {
    try {
        if (i % 2) throw new RangeError("odd");
        null.field;
    } catch (error) {
        caught += error.name.length;
    } finally {
        caught++;
    }
}
print("caught", caught, eval("[1, 2, 3].map(x => x << 4).join('-')"), new Date(86400000 * 365).toISOString());

var map = new java.util.TreeMap();
ranking.slice(0, 5).forEach(row => map.put(row.name, String(row.balance)));
var worker = new java.lang.Thread(new java.lang.Runnable({run: () => map.put("thread", "ran")}));
worker.start();
worker.join();
print(map);
print("tour complete");
