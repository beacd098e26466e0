! glibc offers Fortran vector variants of its math functions, which round differently. So no pass
! changes a loop that calls one: not the nest, the test of the index or the constant count,
! even in a version that pays for another reason.
! REQUIRES: fortran
! RUN: %gfortran -O2 -fno-inline -fno-ipa-cp %s -o %t
! RUN: %gfortran -O2 -fno-inline -fno-ipa-cp -fplugin-arg-superopt-limit=0 %s -o %t.stock
! RUN: %run %t.stock > %t.expected && %run %t | diff - %t.expected

subroutine row_sums(a, o, n, m)
  integer :: n, m, i, j
  real(8) :: a(n, m), o(n), s
  do i = 1, n
    s = 0
    do j = 1, m
      s = s + exp(a(i, j))
    end do
    o(i) = s
  end do
end subroutine

subroutine but_first(a, o)
  integer :: i
  real(8) :: a(1026), o(1026)
  do i = 1, 1026
    if (i <= 2) then
      o(i) = 0
    else
      o(i) = exp(a(i))
    end if
  end do
end subroutine

subroutine each(a, o, n)
  integer :: n, i
  real(8) :: a(n), o(n)
  do i = 1, n
    o(i) = exp(a(i))
  end do
end subroutine

subroutine each_mode(a, o, n, mode)
  integer :: n, mode, i
  real(8) :: a(n), o(n)
  do i = 1, n
    o(i) = exp(a(i))
  end do
  do i = 1, n
    if (mod(i, mode) == 0 .and. mod(i / mode, mode) == 0) o(i) = -o(i)
  end do
end subroutine

subroutine both_modes(a, o)
  real(8) :: a(1024), o(1024)
  call each_mode(a, o, 512, 3)
  call each_mode(a(513), o(513), 512, 5)
end subroutine

program main
  real(8) :: a(64, 64), o(1026)
  a = reshape([(i / 1000d0, i = 1, 4096)], [64, 64])
  call row_sums(a, o, 64, 64)
  print '(z16)', o(:64)
  call but_first(a, o)
  print '(z16)', o
  call each(a, o, 1024)
  print '(z16)', o
  call both_modes(a, o)
  print '(z16)', o
end program
