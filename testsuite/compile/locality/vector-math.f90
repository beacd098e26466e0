! glibc offers Fortran vector variants of its math functions, which round differently.
! REQUIRES: fortran
! RUN: %gfortran -O2 -fno-inline -fno-ipa-cp -fplugin-arg-superopt-only=locality %s -o %t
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

program main
  real(8) :: a(64, 64), o(64)
  a = reshape([(i / 1000d0, i = 1, 4096)], [64, 64])
  call row_sums(a, o, 64, 64)
  print '(z16)', o
end program
