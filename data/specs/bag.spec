Q
repeat Q: one of:
    1 X   # puts X in the bag
    2 Y   # takes Y out of it
    3

1 <= Q <= 2e5
1 <= X, Y <= 1e6
matched(X, Y)
