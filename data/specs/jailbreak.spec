T
repeat T:
    H W
    repeat H: S

1 <= T <= 100
2 <= H, W <= 100
S in [.*#$]
len(S) = W
count(S, "$") = 2
