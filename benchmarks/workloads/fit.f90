! Solves a banded nonlinear system with MINPACK, and then a least-squares form of it.
program fit
  implicit none
  integer, parameter :: n = 300, m = 2 * n, room = n * (3 * n + 13) + m * n
  double precision, save :: x(n), residuals(m), work(room)
  integer :: pivots(n), status, round
  external :: square_system, tall_system

  do round = 1, 2
    x = -round
    call hybrd1(square_system, n, x, residuals, 1d-12, status, work, room)
    print '(i2, 2es25.16)', status, x(1), sum(x)
    x = -round
    call lmdif1(tall_system, m, n, x, residuals, 1d-4, status, pivots, work, room)
    print '(i2, 2es25.16)', status, x(1), sum(x)
  end do
end program

subroutine square_system(n, x, f, flag)
  implicit none
  integer :: n, flag
  double precision :: x(n), f(n)
  f = (3 - 2 * x) * x + 1 - eoshift(x, -1) - 2 * eoshift(x, 1)
end subroutine

subroutine tall_system(m, n, x, f, flag)
  implicit none
  integer :: m, n, flag
  double precision :: x(n), f(m)
  call square_system(n, x, f, flag)
  f(n + 1:) = (x - cshift(x, 7)) / 10
end subroutine
